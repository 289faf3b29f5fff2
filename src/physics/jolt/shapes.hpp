#pragma once

#include "physics/jolt/jolt.hpp"

#include <map>
#include <tuple>

namespace creator::physics::jolt {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// Makes shapes of solids. Equal ones share theirs, and those of one mesh its hull or its tree of triangles.
class Shapes {
public:
    [[nodiscard]] const JPH::ShapeSettings::ShapeResult& of_mesh(const Solid& solid);
    /// Without the solid's pose.
    [[nodiscard]] ShapeRef of(const Solid& solid);
    /// The parts of a compound have their solids' indices as user data.
    [[nodiscard]] ShapeRef of(std::span<const Solid> solids);
    void add_triangles(const Solid& solid, std::vector<Vec3>& corners);

private:
    std::map<std::pair<std::shared_ptr<const CollisionMesh>, Solid::Kind>, JPH::ShapeSettings::ShapeResult> meshes_;
    std::map<std::tuple<Solid::Kind, float, float, float>, ShapeRef> primitives_;
    /// At so many, those that no body has are dropped.
    std::size_t most_primitives_ = 0;
};

} // namespace creator::physics::jolt
