#include "import/gltf_details.hpp"

#include "core/platform/files.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace creator::importing {
namespace {

using Json = nlohmann::json;

/// Anything but an object unless the file is glTF, text or binary.
Json read_gltf_description(const std::filesystem::path& file)
{
    constexpr std::size_t header_size = 20;
    std::string bytes;
    if (platform::read_file_start(file, header_size, bytes) || bytes.size() < header_size) {
        return {};
    }
    const bool binary = bytes.starts_with("glTF");
    std::uint32_t length = std::numeric_limits<std::int32_t>::max();
    if (binary) {
        std::memcpy(&length, bytes.data() + 12, sizeof length);
    } else if (bytes.find('{') == std::string::npos) {
        return {};
    }
    if (platform::read_file_start(file, header_size + length, bytes) || bytes.size() < header_size) {
        return {};
    }
    return Json::parse(std::string_view(bytes).substr(binary ? header_size : 0), nullptr, false);
}

/// Holds each value until the next key's time, where the two then jump.
template <class T>
void hold_keys(std::vector<Keyframe<T>>& keys)
{
    std::vector<Keyframe<T>> held;
    for (const Keyframe<T>& key : keys) {
        if (!held.empty() && held.back().value != key.value) {
            held.push_back({key.time, held.back().value});
        }
        held.push_back(key);
    }
    keys = std::move(held);
}

void hold_channel(const Json& nodes, const Json& target, AnimationClip& clip)
{
    const auto node = target.at("node").get<std::size_t>();
    const std::string name = nodes.at(node).value("name", "");
    const auto track =
        std::ranges::find(clip.tracks, name.empty() ? fmt::format("nodes[{}]", node) : name, &JointTrack::joint);
    if (track == clip.tracks.end()) {
        return;
    }
    if (const std::string path = target.value("path", ""); path == "translation") {
        hold_keys(track->positions);
    } else if (path == "rotation") {
        hold_keys(track->rotations);
    } else if (path == "scale") {
        hold_keys(track->scales);
    }
}

} // namespace

void restore_gltf_interpolation(const std::filesystem::path& file, Model& model, std::vector<std::string>& losses)
{
    const Json gltf = model.clips.empty() ? Json() : read_gltf_description(file);
    if (!gltf.contains("animations") || !gltf["animations"].is_array() ||
        gltf["animations"].size() != model.clips.size()) {
        return;
    }
    for (std::size_t index = 0; index < model.clips.size(); ++index) {
        const Json& animation = gltf["animations"][index];
        bool curved = false;
        for (const Json& channel : animation.at("channels")) {
            const Json& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
            const std::string interpolation = sampler.value("interpolation", "");
            curved = curved || interpolation == "CUBICSPLINE";
            if (interpolation == "STEP" && channel.at("target").contains("node")) {
                hold_channel(gltf.at("nodes"), channel["target"], model.clips[index]);
            }
        }
        if (curved) {
            losses.push_back(
                fmt::format("clip '{}' has cubic keys, which are joined by straight lines", model.clips[index].name));
        }
    }
}

} // namespace creator::importing
