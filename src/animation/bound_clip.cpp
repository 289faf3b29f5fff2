#include "animation/bound_clip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace creator::detail {
namespace {

/// Keys closer than this many seconds count as one.
constexpr float same_time = 2e-6F;

Vec3 between_keys(const Vec3& from, const Vec3& to, float alpha)
{
    return from + ((to - from) * alpha);
}

Quat between_keys(const Quat& from, const Quat& to, float alpha)
{
    return glm::slerp(glm::normalize(from), glm::normalize(to), alpha);
}

template <class T>
T sample_keys(const std::vector<Keyframe<T>>& keys, float seconds, const T& rest)
{
    if (keys.empty()) {
        return rest;
    }
    const auto next = std::upper_bound(keys.begin(), keys.end(), seconds,
                                       [](float time, const Keyframe<T>& key) { return time < key.time; });
    if (next == keys.begin() || next == keys.end()) {
        return (next == keys.begin() ? keys.front() : keys.back()).value;
    }
    const Keyframe<T>& previous = *(next - 1);
    return between_keys(previous.value, next->value, (seconds - previous.time) / (next->time - previous.time));
}

template <class T>
void add_key_times(const std::vector<Keyframe<T>>& keys, std::vector<float>& times)
{
    for (std::size_t i = 0; i < keys.size(); ++i) {
        times.push_back(keys[i].time);
        if (i > 0 && keys[i].time - keys[i - 1].time <= same_time) {
            // A jump: keep the values on both sides of it.
            times.push_back(keys[i].time - jump_width);
            times.push_back(keys[i].time + jump_width);
        }
    }
}

template <class T>
bool keys_are_sound(const std::vector<Keyframe<T>>& keys)
{
    return std::ranges::all_of(keys, [](const auto& key) { return std::isfinite(key.time) && is_usable(key.value); }) &&
           std::ranges::is_sorted(keys, {}, &Keyframe<T>::time);
}

template <class T>
bool keys_differ(const std::vector<Keyframe<T>>& keys)
{
    return std::ranges::any_of(keys, [&](const Keyframe<T>& key) {
        return glm::length(key.value - keys.front().value) > 1e-4F * std::max(1.0F, glm::length(key.value));
    });
}

} // namespace

BoundClip::BoundClip(const Rig& target, const AnimationClip& clip)
    : rig(&target), length(clip.length), tracks(target.joint_count())
{
    for (const JointTrack& track : clip.tracks) {
        if (const std::int32_t joint = target.find(track.joint); joint >= 0 && tracks[joint] == nullptr) {
            tracks[joint] = &track;
        }
    }
}

Transform BoundClip::sample(std::size_t joint, float seconds) const
{
    const Transform rest = rig->rest[joint / block_joints].get(joint % block_joints);
    const JointTrack* track = tracks[joint];
    if (track == nullptr) {
        return rest;
    }
    return {sample_keys(track->positions, seconds, rest.position),
            glm::normalize(sample_keys(track->rotations, seconds, rest.rotation)),
            sample_keys(track->scales, seconds, rest.scale)};
}

std::vector<Transform> BoundClip::sample(float seconds) const
{
    std::vector<Transform> pose(tracks.size());
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        pose[joint] = sample(joint, seconds);
    }
    return pose;
}

std::vector<float> key_times(std::span<const JointTrack* const> tracks, float length)
{
    std::vector<float> all;
    for (const JointTrack* track : tracks) {
        if (track != nullptr) {
            add_key_times(track->positions, all);
            add_key_times(track->rotations, all);
            add_key_times(track->scales, all);
        }
    }
    std::sort(all.begin(), all.end());
    std::vector<float> times{0.0F};
    for (const float time : all) {
        if (time - times.back() > same_time && length - time > same_time) {
            times.push_back(time);
        }
    }
    times.push_back(length);
    return times;
}

std::string clip_fault(const AnimationClip& clip)
{
    if (!std::isfinite(clip.length) || clip.length < 0) {
        return fmt::format("its length is {}", clip.length);
    }
    for (const JointTrack& track : clip.tracks) {
        if (!keys_are_sound(track.positions) || !keys_are_sound(track.rotations) || !keys_are_sound(track.scales)) {
            return fmt::format("the keys of joint '{}' are out of order or hold invalid numbers", track.joint);
        }
    }
    return {};
}

bool changes_position(const JointTrack& track)
{
    return keys_differ(track.positions);
}

bool changes_anything(const JointTrack& track)
{
    return keys_differ(track.positions) || keys_differ(track.rotations) || keys_differ(track.scales);
}

} // namespace creator::detail
