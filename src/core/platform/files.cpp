#include "core/platform/files.hpp"

#include <creator/files.hpp>

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

namespace creator::platform {
namespace {

std::error_code last_file_error()
{
    return {errno, std::generic_category()};
}

struct OpenFile {
    OpenFile(const std::filesystem::path& file, int flags) : descriptor(open(file.c_str(), flags | O_CLOEXEC)) {}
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
    OutputFile output(file);
    output.write(bytes);
    return output.commit();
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
