#pragma once

// Jolt's first header, and its vectors in our terms. Its maths is the same in a left-handed space.

#include "physics/solver.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace creator::physics::jolt {

inline JPH::Vec3 theirs(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat theirs(Quat rotation)
{
    return JPH::Quat(rotation.x, rotation.y, rotation.z, rotation.w).Normalized();
}

inline Vec3 ours(JPH::Vec3Arg vector)
{
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline Quat ours(JPH::QuatArg rotation)
{
    return {rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ()};
}

} // namespace creator::physics::jolt
