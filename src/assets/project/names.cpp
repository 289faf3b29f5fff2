#include "assets/project/names.hpp"

#include "assets/text/encoding.hpp"
#include "core/platform/files.hpp"

#include <creator/text.hpp>

#include <algorithm>

namespace creator {
namespace {

/// As far as it can be read: a file in the wrong encoding is still an asset, whose reader says what is wrong.
TextFile ascii_start_of(const std::filesystem::path& file, std::string bytes)
{
    TextFile start{file.string(), std::move(bytes)};
    Diagnostics ignored;
    assets::convert_to_utf8(start, ignored);
    std::ranges::replace_if(start.text, [](unsigned char byte) { return byte >= 0x80; }, '?');
    return start;
}

} // namespace

std::string lower_extension(const std::filesystem::path& file)
{
    const std::string name = file.filename().string();
    return fold_case(name.substr(std::min(name.rfind('.'), name.size())));
}

std::string normal_reference(std::string_view text)
{
    std::string result = compose(text);
    std::ranges::replace(result, '\\', '/');
    return result;
}

bool AssetKind::has_extension_of(const std::filesystem::path& file) const
{
    const std::string extension = lower_extension(file);
    return !extension.empty() && (std::string(extensions) + ' ').find(extension + ' ') != std::string::npos;
}

bool AssetKind::is_document(const std::filesystem::path& file) const
{
    return is_text() &&
           (format == format_document || AssetKind{.extensions = document_extensions}.has_extension_of(file));
}

const AssetKind* assets::kind_by_extension(std::span<const AssetKind> kinds, const std::filesystem::path& file)
{
    const auto found = std::ranges::find_if(kinds, [&](const AssetKind& kind) { return kind.has_extension_of(file); });
    return found == kinds.end() ? nullptr : &*found;
}

const AssetKind* assets::kind_by_content(std::span<const AssetKind> kinds, const std::filesystem::path& file)
{
    for (const AssetKind& kind : kinds) {
        // A file that cannot be read counts, so that this is reported.
        if (std::string bytes;
            kind.has_extension_of(file) &&
            (kind.recognises == nullptr || platform::read_file_start(file, std::size_t{1} << 20, bytes) ||
             kind.recognises(ascii_start_of(file, std::move(bytes))))) {
            return &kind;
        }
    }
    return nullptr;
}

bool is_reference(std::string_view reference)
{
    return !reference.empty() && assets::normal_guid(reference) != "00000000-0000-0000-0000-000000000000";
}

} // namespace creator
