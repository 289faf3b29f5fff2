#pragma once

#include <creator/diagnostics.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace creator {

/// A file that is being written. It takes the old one's place in `commit`, so after a failure or a kill the old one is
/// whole. It keeps the old file's permissions, writes through a link, and refuses a read-only file.
/// A pipe, a device and the process's own standard output are written as they are.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& file);
    /// Drops what was not committed.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Why `file` could not be written, if that shows beforehand. It changes nothing.
    [[nodiscard]] static std::error_code probe(const std::filesystem::path& file);

    /// Unbuffered. After `commit` it adds to the file in its place, all of the bytes or none.
    void write(std::string_view bytes);
    /// Gives `error()`.
    std::error_code commit();
    /// The first failure. Nothing is written after it.
    [[nodiscard]] std::error_code error() const { return error_; }

private:
    void open_beside(const std::filesystem::path& file);

    std::filesystem::path target_;
    /// Empty once committed, and for what is written as it is.
    std::filesystem::path temporary_;
    int descriptor_ = -1;
    std::uint64_t size_ = 0;
    std::error_code error_;
};

/// The error to report when an `OutputFile` fails.
[[nodiscard]] Diagnostic write_error(const std::filesystem::path& file, std::error_code error);

/// Marks a file as in use until this object or its process ends, however it ends. It makes the file if need be.
class FileLock {
public:
    /// It does not wait.
    explicit FileLock(const std::filesystem::path& file);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// Whether another lock, in any process, was there first.
    [[nodiscard]] bool is_taken() const { return is_taken_; }

private:
    int descriptor_;
    bool is_taken_;
};

} // namespace creator
