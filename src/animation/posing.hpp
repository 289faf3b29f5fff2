#pragma once

#include "animation/instance.hpp"

// Each of these needs a program that has a rig, but for `freeze_layer`.

namespace creator::detail {

/// Makes the animator's buffers, unless it has them.
PoseBuffers& pose_buffers(AnimatorInstance& animator);

/// One pose for each layer.
std::span<PoseBlock> frozen_poses(AnimatorInstance& animator);

/// Computes the model-space matrices of the animator's present state.
void pose_animator(AnimatorInstance& animator);

/// Computes the skinning matrices of the pose.
void skin_animator(AnimatorInstance& animator);

/// Stores what a layer shows now, for the next fade to start from. False if the animator is not being posed.
bool freeze_layer(AnimatorInstance& animator, std::size_t layer);

} // namespace creator::detail
