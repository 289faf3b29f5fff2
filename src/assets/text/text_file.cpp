#include "assets/text/utf8.hpp"
#include "core/platform/files.hpp"

#include <creator/document.hpp>

#include <fmt/format.h>

#include <array>
#include <new>

namespace creator {
namespace {

using namespace std::string_view_literals;
using assets::locate_offset;

struct EncodingInfo {
    Encoding encoding;
    const char* name;
    std::string_view mark;
};

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// In the order in which marks are tried: that of UTF-32LE starts with that of UTF-16LE.
constexpr std::array<EncodingInfo, 7> known_encodings{{
    {Encoding::Utf8Bom, "UTF-8", utf8_mark},
    {Encoding::Utf32Le, "UTF-32LE", "\xFF\xFE\0\0"sv},
    {Encoding::Utf32Be, "UTF-32BE", "\0\0\xFE\xFF"sv},
    {Encoding::Utf16Le, "UTF-16LE", "\xFF\xFE"},
    {Encoding::Utf16Be, "UTF-16BE", "\xFE\xFF"},
    {Encoding::Utf8, "UTF-8", ""},
    {Encoding::Cp949, "CP949", ""},
}};

const EncodingInfo& info_of_encoding(Encoding encoding)
{
    std::size_t index = 0;
    while (known_encodings.at(index).encoding != encoding) {
        ++index;
    }
    return known_encodings.at(index);
}

/// Without a mark, the zeros around the first character, which is ASCII in every format, tell the encoding.
Encoding detect_encoding(std::string_view bytes)
{
    for (const EncodingInfo& info : known_encodings) {
        if (!info.mark.empty() && bytes.starts_with(info.mark)) {
            return info.encoding;
        }
    }
    if (bytes.size() >= 4 && bytes[0] == 0 && (bytes[1] != 0 || bytes[3] != 0)) {
        return bytes[1] == 0 ? Encoding::Utf32Be : Encoding::Utf16Be;
    }
    if (bytes.size() >= 4 && bytes[0] != 0 && bytes[1] == 0) {
        return bytes[2] == 0 && bytes[3] == 0 ? Encoding::Utf32Le : Encoding::Utf16Le;
    }
    return Encoding::Utf8;
}

bool convert_to_utf8(TextFile& file, Diagnostics& diagnostics)
{
    const EncodingInfo& info = info_of_encoding(file.form.encoding);
    std::string converted;
    if (info.encoding != Encoding::Utf8 && info.encoding != Encoding::Utf8Bom) {
        const bool valid = platform::convert_encoding(file.text, info.name, "UTF-8", converted);
        file.text = std::move(converted);
        if (!valid) {
            diagnostics.error(locate_offset(file.file, file.text, file.text.size()),
                              fmt::format("the file starts as {} text, but is not that here", info.name),
                              "save it again as UTF-8");
        }
        return valid;
    }
    const std::size_t invalid = assets::find_invalid_utf8(file.text);
    if (invalid == std::string::npos) {
        return true;
    }
    const SourceLocation where = locate_offset(file.file, file.text, invalid);
    if (info.encoding == Encoding::Utf8 && platform::convert_encoding(file.text, "CP949", "UTF-8", converted)) {
        diagnostics.warning(where, "the file is not UTF-8, so it is read as CP949 (Korean Windows)",
                            "save it as UTF-8, which reads the same everywhere");
        file.text = std::move(converted);
        file.form.encoding = Encoding::Cp949;
        return true;
    }
    diagnostics.error(where,
                      fmt::format("byte 0x{:02X} is not UTF-8, and the file is in no other known encoding",
                                  static_cast<unsigned char>(file.text[invalid])),
                      "save it as UTF-8");
    return false;
}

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
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        return refuse(zero, "the file holds a zero byte, so it is binary or damaged", "restore it from a good copy");
    }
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

std::string encode_for_saving(std::string text, Encoding encoding, const std::string& file, Diagnostics& diagnostics)
{
    const EncodingInfo& info = info_of_encoding(encoding);
    if (encoding == Encoding::Utf8 || encoding == Encoding::Utf8Bom) {
        return text.insert(0, info.mark);
    }
    std::string bytes;
    const bool converted = platform::convert_encoding(text, "UTF-8", info.name, bytes);
    // A few CP949 texts are also valid UTF-8, and would be read as that.
    const bool mistakable =
        encoding == Encoding::Cp949 && bytes != text && assets::find_invalid_utf8(bytes) == std::string::npos;
    if (converted && !mistakable) {
        return bytes.insert(0, info.mark);
    }
    diagnostics.warning({file}, fmt::format("the text does not fit {}, so the file is saved as UTF-8", info.name),
                        "open it as UTF-8 in other tools");
    return text;
}

} // namespace

std::optional<TextFile> decode_text(std::string bytes, std::string file, Diagnostics& diagnostics)
{
    const TextForm form{detect_encoding(bytes)};
    TextFile result{std::move(file), std::move(bytes), form};
    if (!is_within_size_limit(result.text.size(), result.file, diagnostics) || !convert_to_utf8(result, diagnostics)) {
        return std::nullopt;
    }
    std::string_view unmarked = result.text;
    while (unmarked.starts_with(utf8_mark)) {
        unmarked.remove_prefix(utf8_mark.size());
    }
    result.text.erase(0, result.text.size() - unmarked.size());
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
    const std::string bytes =
        encode_for_saving(form.crlf ? with_crlf(text) : std::string(text), form.encoding, file.string(), diagnostics);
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
