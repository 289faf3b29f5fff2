#pragma once

#include <creator/world.hpp>

namespace creator::testing {

inline Vec3 random_point(Random& random, float low = -2, float high = 2)
{
    return {random.range(low, high), random.range(low, high), random.range(low, high)};
}

/// Often mirrored, and mostly scaled unevenly.
inline Transform random_warp(Random& random)
{
    Transform transform{random_point(random), Quat(random_point(random, -3, 3)), Vec3(random.range(0.5F, 2))};
    if (random.below(4) != 0) {
        transform.scale = random_point(random, 0.5F, 2);
        transform.scale *= glm::sign(random_point(random, -1, 2));
    }
    return transform;
}

/// The world matrix, from local transforms alone.
inline Mat4 matrix_product(const World& world, EntityRef entity)
{
    return entity ? matrix_product(world, world.parent(entity)) * to_matrix(world.local_transform(entity)) : Mat4(1);
}

inline float matrix_distance(const Mat4& a, const Mat4& b)
{
    return glm::length(a[0] - b[0]) + glm::length(a[1] - b[1]) + glm::length(a[2] - b[2]) + glm::length(a[3] - b[3]);
}

/// Zero if two matrices differ only by shear: they share position, forward, the plane of up, lengths and handedness.
inline float pose_distance(const Mat4& a, const Mat4& b)
{
    const auto without_shear = [](const Mat4& m) {
        const Vec3 side = glm::normalize(glm::cross(Vec3(m[1]), Vec3(m[2])));
        const float handedness = glm::sign(glm::dot(side, Vec3(m[0])));
        return Mat4(Vec4(side * handedness * glm::length(m[0]), 0), Vec4(side * glm::length(m[1]), 0), m[2], m[3]);
    };
    return matrix_distance(without_shear(a), without_shear(b));
}

} // namespace creator::testing
