#pragma once

#include "animation/bound_clip.hpp"

#include <vector>

namespace creator::detail {

/// A step over the ground (x, z), then a turn about the up axis in radians.
struct GroundMove {
    double x = 0;
    double z = 0;
    double yaw = 0;

    /// This move, then `next` from where it ends.
    [[nodiscard]] GroundMove then(const GroundMove& next) const;
    [[nodiscard]] GroundMove inverse() const;
    /// `count` is a whole number, not negative.
    [[nodiscard]] GroundMove repeated(double count) const;
    /// Adds a share of `other`, part by part.
    void add(const GroundMove& other, double weight);
};

/// How far a clip has carried its character at each point.
struct RootCurve {
    /// Fractions of the clip. Empty if it has no root motion.
    std::vector<float> times;
    std::vector<GroundMove> moves;

    /// From one fraction of the clip to another.
    [[nodiscard]] GroundMove between(double from, double to) const;
};

/// Splits the motion of `joint` into a curve and `in_place`, the track that is left.
[[nodiscard]] RootCurve extract_root_curve(const BoundClip& clip, std::size_t joint, bool with_yaw,
                                           JointTrack& in_place);

} // namespace creator::detail
