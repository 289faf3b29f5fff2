#include "core/platform/files.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>

namespace creator::platform {
namespace {

std::error_code last_file_error()
{
    return {errno, std::generic_category()};
}

struct OpenFile {
    OpenFile(const std::filesystem::path& file, int flags) : descriptor(open(file.c_str(), flags | O_CLOEXEC, 0666)) {}
    ~OpenFile()
    {
        if (descriptor >= 0) {
            close(descriptor);
        }
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    int descriptor;
};

std::error_code write_durably(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return last_file_error();
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return fsync(descriptor) == 0 || errno == EINVAL ? std::error_code() : last_file_error();
}

} // namespace

std::error_code read_file_start(const std::filesystem::path& file, std::size_t limit, std::string& bytes)
{
    // Opening a pipe would block without O_NONBLOCK.
    const OpenFile source(file, O_RDONLY | O_NONBLOCK);
    struct stat status{};
    if (source.descriptor < 0 || fstat(source.descriptor, &status) != 0) {
        return last_file_error();
    }
    if (!S_ISREG(status.st_mode)) {
        return std::make_error_code(S_ISDIR(status.st_mode) ? std::errc::is_a_directory : std::errc::not_supported);
    }
    bytes.resize(std::min(limit, static_cast<std::size_t>(status.st_size)));
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = read(source.descriptor, bytes.data() + done, bytes.size() - done);
        if (count > 0) {
            done += static_cast<std::size_t>(count);
        } else if (count == 0) {
            bytes.resize(done);
        } else if (errno != EINTR) {
            return last_file_error();
        }
    }
    return {};
}

std::error_code replace_file(const std::filesystem::path& file, std::string_view bytes)
{
    static std::atomic<unsigned> saves{0};
    std::error_code error;
    const std::filesystem::path target =
        std::filesystem::weakly_canonical(std::filesystem::current_path() / file, error);
    if (error) {
        return error;
    }
    struct stat old{};
    const bool existed = stat(target.c_str(), &old) == 0;
    if (existed && ((old.st_mode & 0222) == 0 || access(target.c_str(), W_OK) != 0)) {
        return std::make_error_code(std::errc::permission_denied);
    }
    const std::filesystem::path temporary =
        target.parent_path() / (".saving-" + std::to_string(getpid()) + '-' + std::to_string(saves++));
    unlink(temporary.c_str());
    const OpenFile copy(temporary, O_WRONLY | O_CREAT | O_EXCL);
    if (copy.descriptor < 0) {
        return last_file_error();
    }
    if (existed) {
        // Only a privileged user may keep another's ownership, and some file systems have neither.
        [[maybe_unused]] const int owned = fchown(copy.descriptor, old.st_uid, old.st_gid);
        fchmod(copy.descriptor, old.st_mode & 07777);
    }
    error = write_durably(copy.descriptor, bytes);
    if (!error && std::rename(temporary.c_str(), target.c_str()) != 0) {
        error = last_file_error();
    }
    if (error) {
        unlink(temporary.c_str());
    }
    return error;
}

bool convert_encoding(std::string_view bytes, const char* from, const char* to, std::string& result)
{
    result.clear();
    const iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return false;
    }
    char* input = const_cast<char*>(bytes.data());
    std::size_t left = bytes.size();
    bool valid = true;
    while (valid && left != 0) {
        std::array<char, 16384> chunk{};
        char* output = chunk.data();
        std::size_t room = chunk.size();
        valid = iconv(converter, &input, &left, &output, &room) == 0 || errno == E2BIG;
        result.append(chunk.data(), output);
    }
    iconv_close(converter);
    return valid;
}

} // namespace creator::platform
