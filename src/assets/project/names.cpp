#include "assets/project/names.hpp"

#include "assets/text/places.hpp"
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
    return fold_case(name.substr(std::min(name.rfind('.'), name.size())));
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

std::string normal_reference(std::string_view text)
{
    std::string result = compose(text);
    std::ranges::replace(result, '\\', '/');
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
