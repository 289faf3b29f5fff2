#include <creator/math.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace creator {

Mat4 to_matrix(const Transform& transform)
{
    const glm::mat3 axes = glm::mat3_cast(transform.rotation);
    return {Vec4(axes[0] * transform.scale.x, 0.0F), Vec4(axes[1] * transform.scale.y, 0.0F),
            Vec4(axes[2] * transform.scale.z, 0.0F), Vec4(transform.position, 1.0F)};
}

Transform to_transform(const Mat4& matrix)
{
    Transform transform;
    transform.position = Vec3(matrix[3]);
    const glm::mat3 axes(matrix);
    transform.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (glm::determinant(axes) < 0) {
        transform.scale.x = -transform.scale.x;
    }
    transform.rotation = look_rotation(axes[2], axes[1]);
    return transform;
}

Quat unit_rotation(Quat rotation)
{
    if (std::abs(glm::dot(rotation, rotation) - 1) <= 1e-6F) {
        return rotation;
    }
    const double length = glm::length(glm::dquat(rotation));
    if (length == 0) {
        return {1.0F, 0.0F, 0.0F, 0.0F};
    }
    return Quat(glm::dquat(rotation) / (std::isfinite(length) ? length : std::nan("")));
}

bool is_finite(const Transform& transform)
{
    return std::ranges::all_of(std::bit_cast<std::array<float, 10>>(transform),
                               [](float number) { return std::isfinite(number); });
}

Quat look_rotation(Vec3 forward, Vec3 up)
{
    constexpr float tiny = 1e-30F;
    if (glm::dot(forward, forward) < tiny) {
        return {1.0F, 0.0F, 0.0F, 0.0F};
    }
    const Vec3 z = glm::normalize(forward);
    Vec3 x = glm::cross(up, z);
    if (glm::dot(x, x) <= 1e-12F * glm::dot(up, up) + tiny) {
        x = glm::cross(std::abs(z.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(0, 0, -z.y), z);
    }
    x = glm::normalize(x);
    return glm::normalize(glm::quat_cast(glm::mat3(x, glm::cross(z, x), z)));
}

Quat from_angles(Vec3 degrees)
{
    const glm::dvec3 radians = glm::radians(glm::dvec3(degrees));
    return Quat(glm::angleAxis(radians.y, glm::dvec3(0, 1, 0)) * glm::angleAxis(radians.x, glm::dvec3(1, 0, 0)) *
                glm::angleAxis(radians.z, glm::dvec3(0, 0, 1)));
}

Vec3 to_angles(Quat rotation)
{
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const double level = std::hypot(m[2][0], m[2][2]);
    const double pitch = std::atan2(-m[2][1], level);
    // Looking straight up or down, Y and Z turn about the same axis.
    const glm::dvec3 radians = level < 1e-4
                                   ? glm::dvec3(pitch, std::atan2(-m[0][2], m[0][0]), 0)
                                   : glm::dvec3(pitch, std::atan2(m[2][0], m[2][2]), std::atan2(m[0][1], m[1][1]));
    // The sum leaves no negative zero.
    return Vec3(glm::degrees(radians)) + 0.0F;
}

} // namespace creator
