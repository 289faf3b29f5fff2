#pragma once

#include "animation/rig.hpp"

#include <span>
#include <vector>

namespace creator::detail {

/// A jump between two keys of one time is made over this many seconds.
inline constexpr float jump_width = 1e-4F;

/// A clip's source keys, matched to a rig's joints. Sampling it is exact and slow.
struct BoundClip {
    BoundClip(const Rig& target, const AnimationClip& clip);

    [[nodiscard]] Transform sample(std::size_t joint, float seconds) const;
    [[nodiscard]] std::vector<Transform> sample(float seconds) const;

    const Rig* rig;
    float length;
    /// By joint; null where the clip has none.
    std::vector<const JointTrack*> tracks;
};

/// The times of the tracks' keys within [0, length], with both ends: sorted, and near ones merged.
[[nodiscard]] std::vector<float> key_times(std::span<const JointTrack* const> tracks, float length);

/// Empty if every key can be used. Otherwise what is wrong.
[[nodiscard]] std::string clip_fault(const AnimationClip& clip);

[[nodiscard]] bool changes_position(const JointTrack& track);
[[nodiscard]] bool changes_anything(const JointTrack& track);

/// `to` or its negative, whichever is nearer to `from`.
[[nodiscard]] inline Quat nearest_to(const Quat& from, const Quat& to)
{
    return glm::dot(from, to) < 0 ? -to : to;
}

} // namespace creator::detail
