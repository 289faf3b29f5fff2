#pragma once

#include "import/fbx/document.hpp"

namespace creator::importing::fbx {

/// What clips animate: translation, Euler angles in degrees, and scale.
using Channels = std::array<Vec3, 3>;
inline constexpr std::array<std::string_view, 3> channel_names{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

/// How a node's channels, pivots and offsets place it in its parent.
class Placement {
public:
    /// `axes` applies last, and its scale is even.
    Placement(const Properties& properties, const Transform& axes);

    [[nodiscard]] Transform at(const Channels& channels) const;

    Channels rest;
    /// Moves the node's meshes, and not its children.
    Mat4 geometry;
    /// The file asks that the parent's scale does not reach it, which `at` cannot give.
    bool ignores_parent_scale;

private:
    Transform axes_;
    std::int64_t order_;
    Quat before_;
    Quat after_;
    Vec3 rotation_offset_;
    Vec3 rotation_pivot_;
    Vec3 scaling_offset_;
    Vec3 scaling_pivot_;
};

/// From the file's axes to +X right, +Y up and +Z front.
[[nodiscard]] Transform axes_of(const Properties& global_settings);

} // namespace creator::importing::fbx
