#include <creator/files.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>

namespace creator {
namespace {

/// The error of the system call that has just returned `result`, if it failed.
std::error_code failure_of(long result)
{
    return {result < 0 ? errno : 0, std::generic_category()};
}

/// The standard stream that goes to this file, as with /dev/stdout, or -1.
int standard_stream_to(const struct stat& file)
{
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (struct stat own{}; fstat(stream, &own) == 0 && own.st_dev == file.st_dev && own.st_ino == file.st_ino) {
            return stream;
        }
    }
    return -1;
}

/// Where a file's bytes are, or will be if it is a link to nothing.
std::filesystem::path end_of_links(std::filesystem::path file, std::error_code& error)
{
    for (std::error_code missing; !error && std::filesystem::is_symlink(file, missing);) {
        file = file.parent_path() / std::filesystem::read_symlink(file, error);
    }
    return error ? file : std::filesystem::absolute(file, error);
}

} // namespace

OutputFile::OutputFile(const std::filesystem::path& file)
{
    struct stat old{};
    if (const std::error_code problem = failure_of(stat(file.c_str(), &old));
        problem == std::errc::no_such_file_or_directory) {
        open_beside(file);
    } else if (problem) {
        error_ = problem;
    } else if (const int stream = standard_stream_to(old); stream >= 0 || !S_ISREG(old.st_mode)) {
        descriptor_ = stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0) : open(file.c_str(), O_WRONLY | O_CLOEXEC);
        error_ = failure_of(descriptor_);
    } else if ((old.st_mode & 0222) == 0 || access(file.c_str(), W_OK) != 0) {
        error_ = std::make_error_code(std::errc::permission_denied);
    } else {
        open_beside(file);
        // Only a privileged user may keep another's ownership, and some file systems have neither.
        [[maybe_unused]] const int owned = fchown(descriptor_, old.st_uid, old.st_gid);
        fchmod(descriptor_, old.st_mode & 07777);
    }
}

OutputFile::~OutputFile()
{
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
    if (!temporary_.empty()) {
        unlink(temporary_.c_str());
    }
}

void OutputFile::open_beside(const std::filesystem::path& file)
{
    static std::atomic<unsigned> saves{0};
    target_ = end_of_links(file, error_);
    if (error_) {
        return;
    }
    temporary_ = target_.parent_path() / (".saving-" + std::to_string(getpid()) + '-' + std::to_string(saves++));
    unlink(temporary_.c_str());
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    error_ = failure_of(descriptor_);
}

std::error_code OutputFile::probe(const std::filesystem::path& file)
{
    // Opening a pipe would wait for its reader, and closing it would send that reader away.
    if (std::error_code missing; std::filesystem::is_fifo(file, missing)) {
        return {};
    }
    return OutputFile(file).error();
}

void OutputFile::write(std::string_view bytes)
{
    for (std::string_view left = bytes; !error_ && !left.empty();) {
        const ssize_t written = ::write(descriptor_, left.data(), left.size());
        if (written < 0 && errno != EINTR) {
            error_ = failure_of(written);
            if (!target_.empty()) {
                [[maybe_unused]] const int cut = ftruncate(descriptor_, static_cast<off_t>(size_));
            }
        }
        left.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    size_ += bytes.size();
}

std::error_code OutputFile::commit()
{
    if (!error_ && !target_.empty() && fsync(descriptor_) != 0 && errno != EINVAL) {
        error_ = failure_of(-1);
    }
    if (!error_ && !temporary_.empty()) {
        error_ = failure_of(std::rename(temporary_.c_str(), target_.c_str()));
    }
    if (!error_) {
        temporary_.clear();
    }
    return error_;
}

Diagnostic write_error(const std::filesystem::path& file, std::error_code error)
{
    return {Severity::Error,
            {file.string()},
            "cannot write the file: " + error.message(),
            "name a file in a folder that exists and can be written, on a disk with room"};
}

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)),
      is_taken_(flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
{
}

FileLock::~FileLock()
{
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

} // namespace creator
