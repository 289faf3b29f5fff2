#pragma once

#include "scripting/compile/script_code.hpp"

#include <string_view>

namespace creator::scripting {

struct SourceFile {
    std::filesystem::path path;
    /// As saved. The compiler decodes it.
    std::string bytes;
};

/// Everything that a build is made from, as it was at one moment.
struct Sources {
    /// The scripts; or a prebuilt assembly and then its symbols, which may be empty.
    std::vector<SourceFile> files;
    std::vector<std::string> defines;
    /// The assemblies to compile against.
    std::vector<std::filesystem::path> references;
    /// The assemblies and native libraries to run with, those that only another needs included.
    std::vector<std::filesystem::path> libraries;
    /// What else the build depends on, wherever it lies and whether or not it exists.
    std::vector<std::filesystem::path> watched;
    /// Changes whenever a reference or an assembly among the libraries does.
    std::uint64_t references_stamp = 0;
    /// Changes whenever anything here does.
    std::uint64_t key = 0;
    /// Files that could not be read, and mistakes in the .csproj.
    Diagnostics problems;
};

[[nodiscard]] Sources read_sources(const CodeOptions& options);

/// Compares without regard to case. `extension` is in lower case, with its dot.
[[nodiscard]] bool has_file_extension(const std::filesystem::path& file, std::string_view extension);

/// The files directly in a folder that have an extension, in order.
[[nodiscard]] std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder,
                                                            std::string_view extension);

[[nodiscard]] std::vector<std::filesystem::path> list_native_libraries(const std::filesystem::path& folder);

/// A number that changes when one of the files is rewritten, made or deleted.
[[nodiscard]] std::uint64_t stamp_files(std::span<const std::filesystem::path> files);

[[nodiscard]] std::filesystem::path symbols_file_of(std::filesystem::path assembly);

} // namespace creator::scripting
