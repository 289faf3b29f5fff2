#include "assets/text/encoding.hpp"
#include "assets/text/places.hpp"
#include "core/platform/files.hpp"

#include <creator/document.hpp>

#include <fmt/format.h>

#include <new>

namespace creator {
namespace {

using assets::locate_offset;
using assets::utf8_mark;

void unify_line_ends(TextFile& file)
{
    std::string& text = file.text;
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) {
        return;
    }
    file.form.crlf = text.find('\n') > kept;
    char* const bytes = text.data();
    for (std::size_t next = kept, end = text.size(); next < end; ++next) {
        if (bytes[next] != '\r') {
            bytes[kept++] = bytes[next];
        } else if (bytes[next + 1] != '\n') {
            bytes[kept++] = '\n';
        }
    }
    text.resize(kept);
}

/// Names what is wrong with files that a parser would only call malformed.
bool is_source_text(const TextFile& file, Diagnostics& diagnostics)
{
    const std::string& text = file.text;
    const auto refuse = [&](std::size_t offset, const char* cause, const char* remedy) {
        diagnostics.error(locate_offset(file.file, text, offset), cause, remedy);
        return false;
    };
    if (text.starts_with("version https://git-lfs")) {
        return refuse(0, "the file is a Git LFS pointer, not the asset", "run 'git lfs pull'");
    }
    for (const std::string_view marker : {"<<<<<<<", ">>>>>>>"}) {
        for (std::size_t at = text.find(marker); at != std::string::npos; at = text.find(marker, at + marker.size())) {
            if (at == 0 || text[at - 1] == '\n') {
                return refuse(at, "the file holds a merge conflict marker", "resolve the conflict and save again");
            }
        }
    }
    return true;
}

bool is_within_size_limit(std::uintmax_t size, const std::string& file, Diagnostics& diagnostics)
{
    if (size > limits::file_bytes) {
        diagnostics.error({file, 1, 1}, fmt::format("the file is over the limit of {} MiB", limits::file_bytes >> 20),
                          "split it into several assets");
    }
    return size <= limits::file_bytes;
}

std::string with_crlf(std::string_view text)
{
    std::string result;
    for (const char c : text) {
        if (c == '\n') {
            result += '\r';
        }
        result += c;
    }
    return result;
}

} // namespace

std::optional<TextFile> decode_text(std::string bytes, std::string file, Diagnostics& diagnostics)
{
    TextFile result{std::move(file), std::move(bytes)};
    if (!is_within_size_limit(result.text.size(), result.file, diagnostics) ||
        !assets::convert_to_utf8(result, diagnostics)) {
        return std::nullopt;
    }
    unify_line_ends(result);
    return is_source_text(result, diagnostics) ? std::optional(std::move(result)) : std::nullopt;
}

std::optional<TextFile> read_text(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (!error && !is_within_size_limit(size, file.string(), diagnostics)) {
        return std::nullopt;
    }
    try {
        std::string bytes;
        error = platform::read_file_start(file, limits::file_bytes + 1, bytes);
        if (!error) {
            return decode_text(std::move(bytes), file.string(), diagnostics);
        }
    } catch (const std::bad_alloc&) {
        error = std::make_error_code(std::errc::not_enough_memory);
    }
    const std::string reason = error == std::errc::not_supported ? "It is no regular file" : error.message();
    diagnostics.error({file.string()}, "the file cannot be read: " + reason, "check the path and its permissions");
    return std::nullopt;
}

bool save_text(const std::filesystem::path& file, std::string_view text, TextForm form, Diagnostics& diagnostics)
{
    const std::string bytes = std::string(form.marked ? utf8_mark : "").append(form.crlf ? with_crlf(text) : text);
    if (!is_within_size_limit(bytes.size(), file.string(), diagnostics)) {
        return false;
    }
    if (std::string old; !platform::read_file_start(file, bytes.size() + 1, old) && old == bytes) {
        return true;
    }
    const std::error_code error = platform::replace_file(file, bytes);
    if (error) {
        diagnostics.error(
            {file.string()}, "the file cannot be saved, and is left as it was: " + error.message(),
            "check that the folder exists and is writable, the file is not read-only and the disk has room");
    }
    return !error;
}

} // namespace creator
