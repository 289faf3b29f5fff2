#include "physics/jolt/shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace creator::physics::jolt {
namespace {

JPH::ShapeSettings::ShapeResult make_hull(const CollisionMesh& mesh)
{
    JPH::Array<JPH::Vec3> points;
    points.reserve(mesh.vertices.size());
    for (const Vec3 vertex : mesh.vertices) {
        points.push_back(theirs(vertex));
    }
    return JPH::ConvexHullShapeSettings(points).Create();
}

JPH::ShapeSettings::ShapeResult make_triangles(const CollisionMesh& mesh)
{
    // Given as corners, equal vertices are joined. The seams of a drawn mesh would catch what slides over them.
    JPH::TriangleList triangles;
    triangles.reserve(mesh.indices.size() / 3);
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) { return theirs(mesh.vertices[mesh.indices[i + which]]); };
        triangles.emplace_back(corner(0), corner(1), corner(2));
    }
    return JPH::MeshShapeSettings(triangles).Create();
}

ShapeRef make_primitive(Solid::Kind kind, Vec3 size)
{
    if (kind == Solid::Kind::Box) {
        return new JPH::BoxShape(theirs(size), std::min(JPH::cDefaultConvexRadius, 0.1F * theirs(size).ReduceMin()));
    }
    if (kind == Solid::Kind::Cylinder) {
        return new JPH::CylinderShape(size.y, size.x,
                                      std::min({JPH::cDefaultConvexRadius, 0.1F * size.x, 0.1F * size.y}));
    }
    if (kind == Solid::Kind::Capsule && size.y > 0) {
        return new JPH::CapsuleShape(size.y, size.x);
    }
    return new JPH::SphereShape(size.x);
}

} // namespace

const JPH::ShapeSettings::ShapeResult& Shapes::of_mesh(const Solid& solid)
{
    const auto [entry, is_new] = meshes_.try_emplace({solid.mesh, solid.kind});
    if (is_new) {
        entry->second = solid.kind == Solid::Kind::Hull ? make_hull(*solid.mesh) : make_triangles(*solid.mesh);
        std::erase_if(meshes_, [](const auto& each) { return each.first.first.use_count() == 1; });
    }
    return entry->second;
}

ShapeRef Shapes::of(const Solid& solid)
{
    const Vec3 size = solid.size;
    if (solid.kind == Solid::Kind::Hull || solid.kind == Solid::Kind::Triangles) {
        const JPH::Shape* mesh = of_mesh(solid).Get();
        return size == Vec3(1.0F) ? mesh : new JPH::ScaledShape(mesh, theirs(size));
    }
    if (primitives_.size() >= most_primitives_) {
        std::erase_if(primitives_, [](const auto& each) { return each.second->GetRefCount() == 1; });
        most_primitives_ = (2 * primitives_.size()) + 16;
    }
    ShapeRef& shape = primitives_[{solid.kind, size.x, size.y, size.z}];
    if (shape == nullptr) {
        shape = make_primitive(solid.kind, size);
    }
    return shape;
}

ShapeRef Shapes::of(std::span<const Solid> solids)
{
    if (solids.empty()) {
        return new JPH::EmptyShape;
    }
    if (solids.size() == 1 && solids[0].pose == Pose{}) {
        return of(solids[0]);
    }
    JPH::StaticCompoundShapeSettings compound;
    for (JPH::uint32 i = 0; i < solids.size(); ++i) {
        compound.AddShape(theirs(solids[i].pose.position), theirs(solids[i].pose.rotation), of(solids[i]).GetPtr(), i);
    }
    const JPH::ShapeSettings::ShapeResult made = compound.Create();
    return made.IsValid() ? made.Get().GetPtr() : nullptr;
}

void Shapes::add_triangles(const Solid& solid, std::vector<Vec3>& corners)
{
    const bool is_mesh = solid.mesh != nullptr;
    const ShapeRef shape = is_mesh ? ShapeRef(of_mesh(solid).Get()) : of(solid);
    const JPH::Vec3 scale = theirs(is_mesh ? solid.size : Vec3(1.0F));
    const JPH::Quat rotation = theirs(solid.pose.rotation);
    JPH::Shape::GetTrianglesContext context;
    shape->GetTrianglesStart(context, JPH::AABox(JPH::Vec3::sReplicate(-1e9F), JPH::Vec3::sReplicate(1e9F)),
                             theirs(solid.pose.position) + rotation * (scale * shape->GetCenterOfMass()), rotation,
                             scale);
    // A face of a hull must fit in one batch.
    constexpr int batch = JPH::ConvexHullShape::cMaxPointsInHull;
    std::array<JPH::Float3, std::size_t{3} * batch> found;
    while (const int count = shape->GetTrianglesNext(context, batch, found.data())) {
        for (const JPH::Float3& corner : std::span(found).first(std::size_t{3} * count)) {
            corners.emplace_back(corner.x, corner.y, corner.z);
        }
    }
}

} // namespace creator::physics::jolt
