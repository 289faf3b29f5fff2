#pragma once

#include "animation/root_curve.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

namespace creator::detail {

/// A clip for one rig, as frames that all joints share. Each frame of a channel holds eight joints side by side.
struct PackedClip {
    /// Frame n starts at `offset + n * stride`. A channel that never changes has one frame, and a stride of 0.
    struct Channel {
        std::uint32_t offset = 0;
        std::uint32_t stride = 0;
    };
    struct Block {
        Channel position;
        Channel rotation;
        Channel scale;
    };
    /// A point between `frame` and the next.
    struct Cursor {
        std::uint32_t frame;
        float alpha;
    };

    /// Fractions of the clip; at least two.
    std::vector<float> times;
    std::vector<Block> blocks;
    /// Positions and scales.
    std::vector<float> vectors;
    /// Scaled to the full range, each on the same side as the one of the frame before.
    std::vector<std::int16_t> rotations;
    RootCurve root;

    [[nodiscard]] Cursor seek(float fraction) const;
    [[nodiscard]] std::size_t bytes() const;
};

/// Which joint's motion is taken out of clips.
struct RootChoice {
    /// -1 for none.
    std::int32_t joint = -1;
    bool with_yaw = false;
};

/// The keys that a packed clip stands for. `in_place` holds the root's track, if that is replaced.
[[nodiscard]] BoundClip bind_in_place(const Rig& rig, const AnimationClip& clip, RootChoice root, JointTrack& in_place,
                                      RootCurve& curve);

/// Shares rigs and packed clips for as long as a program uses them.
class ClipCache {
public:
    std::shared_ptr<const Rig> rig(const std::shared_ptr<const Model>& model, const SourceLocation& where,
                                   Diagnostics& diagnostics);
    /// The clip must be sound, and whoever holds the result must hold its model too. Null if it is too large.
    std::shared_ptr<const PackedClip> clip(const Rig& rig, const AnimationClip& clip, RootChoice root);

private:
    std::map<const Model*, std::weak_ptr<const Rig>> rigs_;
    std::map<std::tuple<const Rig*, const AnimationClip*, std::int32_t, bool>, std::weak_ptr<const PackedClip>> clips_;
};

/// The most key times of a clip, times the joints of its skeleton.
inline constexpr std::size_t max_clip_samples = 16'000'000;

} // namespace creator::detail
