#include "assets/project/names.hpp"

#include "assets/text/utf8.hpp"
#include "core/platform/files.hpp"

#include <algorithm>
#include <array>

namespace creator {
namespace assets {
namespace {

/// Skims JSON that need not be valid. Gives what follows a key of the outermost object.
std::optional<std::string_view> after_outer_key(std::string_view json, std::string_view quoted_key)
{
    int depth = 0;
    for (std::size_t i = 0; i < json.size(); ++i) {
        depth += json[i] == '{' || json[i] == '[' ? 1 : json[i] == '}' || json[i] == ']' ? -1 : 0;
        if (json[i] != '"') {
            continue;
        }
        if (depth == 1 && json.substr(i).starts_with(quoted_key)) {
            return json.substr(i + quoted_key.size());
        }
        while (++i < json.size() && json[i] != '"') {
            i += json[i] == '\\' ? 1 : 0;
        }
    }
    return std::nullopt;
}

} // namespace

std::string lower_extension(const std::filesystem::path& file)
{
    const std::string name = file.filename().string();
    return ascii_lower(name.substr(std::min(name.rfind('.'), name.size())));
}

bool holds_asset(const std::filesystem::path& file)
{
    const std::string extension = lower_extension(file);
    std::string text;
    if ((extension != ".json" && extension != ".xml") || platform::read_file_start(file, std::size_t{1} << 20, text)) {
        return true;
    }
    // Without its zeros, the markup of UTF-16 and UTF-32 reads as ASCII.
    std::erase_if(text, [](char c) { return c == '\0' || c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (extension == ".xml") {
        return has("<root") &&
               (has("<BehaviorTree") || has("<TreeNodesModel") || has("<includepath") || has("BTCPP_format"));
    }
    const std::optional<std::string_view> layers = after_outer_key(text, "\"Controllers\":");
    return layers
               ? has("\"StateVec\"") || has("\"controller_name\"") || has("\"Parameters\"") || layers->starts_with("[]")
               : has("\"StateVec\":") && (has("\"Controllers\":") || has("\"m_animationControllers\":"));
}

std::string normal_guid(std::string_view text)
{
    if (text.starts_with('{') && text.ends_with('}')) {
        text = text.substr(1, text.size() - 2);
    }
    if (text.size() != 36) {
        return {};
    }
    std::string guid = ascii_lower(text);
    for (std::size_t i = 0; i < guid.size(); ++i) {
        const std::string_view allowed = i == 8 || i == 13 || i == 18 || i == 23 ? "-" : "0123456789abcdef";
        if (allowed.find(guid[i]) == std::string_view::npos) {
            return {};
        }
    }
    return guid;
}

std::string normal_reference(std::string_view text)
{
    const auto take_jamo = [&](char32_t first, char32_t count) -> std::optional<char32_t> {
        const CodePoint point = text.empty() ? CodePoint{} : first_code_point(text);
        if (point.value < first || point.value >= first + count) {
            return std::nullopt;
        }
        text.remove_prefix(point.size);
        return point.value - first;
    };
    std::string result;
    while (!text.empty()) {
        const std::string_view start = text;
        const auto lead = take_jamo(0x1100, 19);
        if (const auto vowel = lead ? take_jamo(0x1161, 21) : std::nullopt) {
            const auto tail = take_jamo(0x11A8, 27);
            const char32_t syllable = 0xAC00 + (*lead * 21 + *vowel) * 28 + (tail ? *tail + 1 : 0);
            result += {static_cast<char>(0xE0 | syllable >> 12), static_cast<char>(0x80 | (syllable >> 6 & 0x3F)),
                       static_cast<char>(0x80 | (syllable & 0x3F))};
        } else {
            result += start[0] == '\\' ? '/' : start[0];
            text = start.substr(1);
        }
    }
    return result;
}

} // namespace assets

std::string_view to_string(AssetKind kind)
{
    constexpr std::array<std::string_view, 7> names{"prefab",     "scene", "tree",   "blackboard",
                                                    "controller", "model", "texture"};
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<AssetKind> asset_kind_of(const std::filesystem::path& file)
{
    using enum AssetKind;
    constexpr std::array<std::pair<std::string_view, AssetKind>, 17> kinds{{
        {".prefab", Prefab},
        {".creator", Scene},
        {".bt", Tree},
        {".xml", Tree},
        {".blackboard", Blackboard},
        {".json", Controller},
        {".fbx", Model},
        {".glb", Model},
        {".gltf", Model},
        {".obj", Model},
        {".png", Texture},
        {".jpg", Texture},
        {".jpeg", Texture},
        {".tga", Texture},
        {".bmp", Texture},
        {".dds", Texture},
        {".hdr", Texture},
    }};
    const std::string extension = assets::lower_extension(file);
    for (const auto& [known, kind] : kinds) {
        if (known == extension) {
            return kind;
        }
    }
    return std::nullopt;
}

bool is_reference(std::string_view reference)
{
    return !reference.empty() && assets::normal_guid(reference) != "00000000-0000-0000-0000-000000000000";
}

} // namespace creator
