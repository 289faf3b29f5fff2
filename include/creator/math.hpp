#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace creator {

// Space is left-handed: +X right, +Y up, +Z forward, in metres.
using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Mat4 = glm::mat4;

/// Applied in the order scale, rotation, position.
struct Transform {
    Vec3 position{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    Vec3 scale{1.0F};

    friend bool operator==(const Transform&, const Transform&) = default;
};

[[nodiscard]] Mat4 to_matrix(const Transform& transform);
/// Drops shear. A mirrored matrix gets a negative X scale.
[[nodiscard]] Transform to_transform(const Mat4& matrix);
/// Of unit length: the same if it nearly is, the identity if it is zero, and NaN throughout if it is not finite.
[[nodiscard]] Quat unit_rotation(Quat rotation);
[[nodiscard]] bool is_finite(const Transform& transform);
/// The rotation that turns +Z to `forward`. The identity if `forward` is zero.
[[nodiscard]] Quat look_rotation(Vec3 forward, Vec3 up = {0.0F, 1.0F, 0.0F});
/// From Euler angles in degrees, as in Unity: it turns about Z, then X, then Y.
[[nodiscard]] Quat from_angles(Vec3 degrees);
/// The reverse. X is from -90 to 90, and the others from -180 to 180.
[[nodiscard]] Vec3 to_angles(Quat rotation);

} // namespace creator
