#include "assets/text/encoding.hpp"

#include "assets/text/places.hpp"
#include "core/platform/files.hpp"

#include <fmt/format.h>

#include <array>

namespace creator::assets {
namespace {

using namespace std::string_view_literals;

/// Empty if no byte-order mark names another encoding than UTF-8.
std::string marked_encoding(std::string_view bytes)
{
    // The mark of UTF-32LE starts with that of UTF-16LE.
    constexpr std::array<std::pair<std::string_view, const char*>, 4> marks{{{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                             {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                             {"\xFF\xFE", "UTF-16LE"},
                                                                             {"\xFE\xFF", "UTF-16BE"}}};
    for (const auto& [mark, encoding] : marks) {
        if (bytes.starts_with(mark)) {
            return encoding;
        }
    }
    return {};
}

/// Gives the encoding that an XML declaration names, if it is not UTF-8, and makes it say UTF-8.
std::string take_declared_encoding(std::string& text)
{
    const std::string_view declaration = std::string_view(text).substr(0, 200);
    const std::size_t key = declaration.starts_with("<?xml") ? declaration.find("encoding") : std::string::npos;
    if (key >= declaration.find("?>")) {
        return {};
    }
    const std::size_t start = declaration.find_first_of("\"'", key) + 1;
    const std::size_t end = start == 0 ? std::string::npos : declaration.find(declaration[start - 1], start);
    if (end == std::string::npos || fold_case(declaration.substr(start, end - start)) == "utf-8") {
        return {};
    }
    std::string encoding = text.substr(start, end - start);
    text.replace(start, end - start, "UTF-8");
    return encoding;
}

/// Through a second file: iconv destroys a large file that it converts in place.
std::string conversion_command(std::string_view encoding, std::string_view file)
{
    std::string quoted = file.starts_with('-') ? "'./" : "'";
    for (const char c : file) {
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return fmt::format("iconv -f {0} -t UTF-8 {1}' > {1}.utf8' && mv {1}.utf8' {1}'", encoding, quoted);
}

bool convert_from(const std::string& encoding, TextFile& file, Diagnostics& diagnostics)
{
    std::string converted;
    const bool valid = platform::convert_encoding(file.text, encoding.c_str(), "UTF-8", converted);
    file.text = std::move(converted);
    file.form.converted = true;
    if (!valid) {
        diagnostics.error(locate_offset(file.file, file.text, file.text.size()),
                          fmt::format("the file says that it is {} text, but cannot be read as that here", encoding),
                          "save it again as UTF-8");
    }
    return valid;
}

bool is_utf8(const TextFile& file, Diagnostics& diagnostics)
{
    if (const std::size_t zero = file.text.find('\0'); zero != std::string::npos) {
        diagnostics.error(locate_offset(file.file, file.text, zero),
                          "the file holds a zero byte, so it is binary, damaged, or UTF-16 without a byte-order mark",
                          "restore it from a good copy, or convert it: " + conversion_command("UTF-16LE", file.file));
        return false;
    }
    const std::size_t invalid = find_invalid_utf8(file.text);
    if (invalid != std::string::npos) {
        diagnostics.error(locate_offset(file.file, file.text, invalid),
                          fmt::format("byte 0x{:02X} is not UTF-8", static_cast<unsigned char>(file.text[invalid])),
                          "convert the file from the code page that it was saved in, such as CP949 or CP1252: " +
                              conversion_command("CP949", file.file));
    }
    return invalid == std::string::npos;
}

} // namespace

bool convert_to_utf8(TextFile& file, Diagnostics& diagnostics)
{
    const std::string marked = marked_encoding(file.text);
    file.form.marked = file.text.starts_with(utf8_mark);
    if (!marked.empty() && !convert_from(marked, file, diagnostics)) {
        return false;
    }
    std::string_view unmarked = file.text;
    while (unmarked.starts_with(utf8_mark)) {
        unmarked.remove_prefix(utf8_mark.size());
    }
    const bool has_mark = unmarked.size() != file.text.size();
    file.text.erase(0, file.text.size() - unmarked.size());
    // A mark outranks the declaration. And a declaration that reads byte by byte is not in UTF-16, whatever it says.
    const std::string declared = take_declared_encoding(file.text);
    if (!declared.empty() && !has_mark && !fold_case(declared).starts_with("utf") &&
        !convert_from(declared, file, diagnostics)) {
        return false;
    }
    return is_utf8(file, diagnostics);
}

} // namespace creator::assets
