#pragma once

#include "animation/packed_clip.hpp"

#include <span>

// The vector code, for the best instruction set that the processor has. None of it allocates.

namespace creator::detail {

/// One weighted input of a layer: a point of a clip, or a stored pose if `clip` is null.
struct PoseSample {
    const PackedClip* clip;
    const PoseBlock* stored;
    PackedClip::Cursor cursor;
    float weight;
};

struct PoseLayer {
    /// At least one, with weights that sum to 1.
    const PoseSample* samples;
    std::size_t sample_count;
    /// A factor for each lane of each block, or null.
    const float* mask;
    float weight;
    /// Clips give their difference from their first frame. A stored pose is such a difference already.
    bool additive;
};

/// Lays `layers` over the rest pose, and writes each joint's model-space matrix. `locals` may be null.
void compute_pose(const Rig& rig, std::span<const PoseLayer> layers, Mat4* matrices, PoseBlock* locals);

/// Stores the mix of one layer's samples. `result` may be one of them.
void store_layer(const Rig& rig, const PoseLayer& layer, PoseBlock* result);

void compute_skinning(std::span<const SkinBinding> bindings, const Mat4* matrices, Mat4* result);

} // namespace creator::detail
