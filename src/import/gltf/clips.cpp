#include "import/gltf/document.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <type_traits>

namespace creator::importing::gltf {
namespace {

/// A rotation is x, y, z and w here, as in the file.
using Keys = std::vector<Keyframe<Vec4>>;

/// Holds each value until the next key's time, where the two then jump.
Keys stepped_keys(const std::vector<float>& times, const std::vector<Vec4>& values)
{
    Keys keys;
    for (std::size_t key = 0; key < times.size(); ++key) {
        if (key > 0 && values[key] != values[key - 1]) {
            keys.push_back({times[key], values[key - 1]});
        }
        keys.push_back({times[key], values[key]});
    }
    return keys;
}

/// Follows Hermite curves with straight pieces. `values` has each key's in-tangent, value and out-tangent.
Keys cubic_keys(const std::vector<float>& times, const std::vector<Vec4>& values, MemoryBudget& budget)
{
    constexpr float relative_error = 1e-4F;
    constexpr float most_pieces = 128;
    Vec4 low = values[1];
    Vec4 high = low;
    for (std::size_t key = 0; key < times.size(); ++key) {
        low = glm::min(low, values[(3 * key) + 1]);
        high = glm::max(high, values[(3 * key) + 1]);
    }
    const float tolerance = relative_error * std::max({glm::distance(low, high), 0.1F * glm::length(high), 0.01F});
    Keys keys{{times[0], values[1]}};
    for (std::size_t key = 1; key < times.size(); ++key) {
        const float span = times[key] - times[key - 1];
        const Vec4 from = values[(3 * key) - 2];
        const Vec4 to = values[(3 * key) + 1];
        const Vec4 leaving = span * values[(3 * key) - 1];
        const Vec4 arriving = span * values[3 * key];
        const Vec4 square = (3.0F * (to - from)) - (2.0F * leaving) - arriving;
        const Vec4 cube = (2.0F * (from - to)) + leaving + arriving;
        // A chord strays by an eighth of the second derivative. Powers of two let joints share their key times.
        const float bend = std::max(glm::length(2.0F * square), glm::length((2.0F * square) + (6.0F * cube)));
        const float wanted = bend > 0 ? std::ceil(std::sqrt(bend / (8 * tolerance))) : 1;
        const unsigned pieces = std::bit_ceil(static_cast<unsigned>(wanted < most_pieces ? wanted : most_pieces));
        budget.spend(pieces, 2 * sizeof keys[0]);
        for (unsigned piece = 1; piece < pieces; ++piece) {
            const float t = static_cast<float>(piece) / static_cast<float>(pieces);
            keys.push_back(
                {std::lerp(times[key - 1], times[key], t), from + (t * (leaving + (t * (square + (t * cube)))))});
        }
        keys.push_back({times[key], to});
    }
    return keys;
}

std::vector<float> times_of(Document& document, const tinygltf::AnimationSampler& sampler, const std::string& clip)
{
    std::vector<float> times = document.floats(sampler.input, TINYGLTF_TYPE_SCALAR, "key times");
    if (times.empty() || !std::ranges::is_sorted(times)) {
        refuse("clip '{}' has key times that are {}", clip, times.empty() ? "missing" : "out of order");
    }
    return times;
}

template <class T>
std::vector<Keyframe<T>> keys_of(Document& document, const tinygltf::AnimationSampler& sampler,
                                 const std::vector<float>& times, const std::string& clip)
{
    constexpr int width = T::length();
    const std::vector<float> numbers =
        document.floats(sampler.output, width == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3, "key values");
    const bool is_cubic = sampler.interpolation == "CUBICSPLINE";
    if (numbers.size() / width != times.size() * (is_cubic ? 3 : 1)) {
        refuse("clip '{}' has {} values for {} {} keys", clip, numbers.size() / width, times.size(),
               sampler.interpolation);
    }
    document.budget.spend(times.size(), 2 * sizeof(Keyframe<T>));
    std::vector<Vec4> values(numbers.size() / width, Vec4(0));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        values[i / width][static_cast<int>(i % width)] = numbers[i];
    }
    Keys keys;
    if (is_cubic) {
        keys = cubic_keys(times, values, document.budget);
    } else if (sampler.interpolation == "STEP") {
        keys = stepped_keys(times, values);
    } else if (sampler.interpolation == "LINEAR") {
        for (std::size_t key = 0; key < times.size(); ++key) {
            keys.push_back({times[key], values[key]});
        }
    } else {
        refuse("clip '{}' has the interpolation '{}', which glTF lacks", clip, sampler.interpolation);
    }
    std::vector<Keyframe<T>> typed;
    typed.reserve(keys.size());
    for (const auto& [time, value] : keys) {
        if constexpr (std::is_same_v<T, Vec3>) {
            typed.push_back({time, Vec3(value)});
        } else if (value != Vec4(0)) {
            typed.push_back({time, unit_rotation(std::array{value.x, value.y, value.z, value.w}.data())});
        } else if (!is_cubic) { // A curve between the two signs of one rotation passes through zero.
            refuse("clip '{}' has a rotation of four zeros", clip);
        }
    }
    return typed;
}

} // namespace

void add_clips(Document& document, const NodePlaces& places, SourceScene& scene)
{
    for (const tinygltf::Animation& source : document.model.animations) {
        SourceClip& clip = scene.clips.emplace_back(SourceClip{source.name});
        bool morphs = false;
        for (const tinygltf::AnimationChannel& channel : source.channels) {
            if (channel.sampler >= std::ssize(source.samplers)) {
                refuse("clip '{}' uses sampler {} of {}", clip.name, channel.sampler, source.samplers.size());
            }
            if (channel.target_node < 0) {
                continue;
            }
            const tinygltf::AnimationSampler& sampler = source.samplers[channel.sampler];
            const std::vector<float> times = times_of(document, sampler, clip.name);
            clip.length = std::max(clip.length, times.back());
            const std::int32_t node = places[channel.target_node];
            if (node < 0) {
                continue;
            }
            document.budget.spend(1, sizeof(JointTrack) + scene.nodes[node].name.size());
            if (channel.target_path == "translation") {
                clip.tracks[node].positions = keys_of<Vec3>(document, sampler, times, clip.name);
            } else if (channel.target_path == "rotation") {
                clip.tracks[node].rotations = keys_of<Quat>(document, sampler, times, clip.name);
            } else if (channel.target_path == "scale") {
                clip.tracks[node].scales = keys_of<Vec3>(document, sampler, times, clip.name);
            } else if (channel.target_path == "weights") {
                morphs = true;
            } else {
                refuse("clip '{}' animates '{}', which is not supported", clip.name, channel.target_path);
            }
        }
        if (morphs) {
            scene.lose_morph_keys(clip.name);
        }
    }
}

} // namespace creator::importing::gltf
