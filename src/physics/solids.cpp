// From colliders to the solids that the solver takes.

#include "physics/solids.hpp"

#include "physics/simulation.hpp"

#include <creator/animation_assets.hpp>
#include <creator/hasher.hpp>
#include <creator/visuals.hpp>

#include <fmt/format.h>

namespace creator::physics {
namespace {

Vec3 rest_position(const MeshVertex& vertex, std::span<const Mat4> skinning)
{
    Vec3 sum(0.0F);
    for (int i = 0; i < 4; ++i) {
        if (vertex.bindings[i] < skinning.size()) {
            sum += vertex.weights[i] * Vec3(skinning[vertex.bindings[i]] * Vec4(vertex.position, 1));
        }
    }
    return skinning.empty() ? vertex.position : sum;
}

Solid solid_at(const ColliderSettings& settings, const Transform& placement, Solid::Kind kind, Vec3 size)
{
    return {.kind = kind,
            .pose = Pose{placement.position, placement.rotation} * Pose{settings.offset, settings.rotation},
            .size = glm::clamp(size, least_size, greatest_size),
            .friction = settings.friction,
            .bounce = settings.bounce};
}

} // namespace

std::pair<std::string, std::string> mesh_names(const World& world, const MeshCollider& collider)
{
    const MeshSettings& own = collider.settings();
    const auto* renderer = world.get<MeshRenderer>(collider.entity());
    if (!own.model.empty() || renderer == nullptr) {
        return {own.model, own.mesh};
    }
    return {renderer->model.empty() ? renderer->material_model : renderer->model,
            own.mesh.empty() ? renderer->mesh : own.mesh};
}

std::shared_ptr<const CollisionMesh> CollisionMeshes::of(const std::shared_ptr<const Model>& model,
                                                         std::string_view reference, const std::string& name)
{
    if (!model) {
        return nullptr;
    }
    const auto [entry, is_new] = meshes_.try_emplace({model, name});
    if (!is_new) {
        return entry->second;
    }
    CollisionMesh whole{.model = std::string(reference), .name = name};
    const std::vector<Mat4> skinning = rest_skinning_matrices(*model);
    for (const Mesh& mesh : model->meshes) {
        if (!name.empty() && mesh.name != name && mesh.node != name) {
            continue;
        }
        const auto first = static_cast<std::uint32_t>(whole.vertices.size());
        for (const MeshVertex& vertex : mesh.vertices) {
            whole.vertices.push_back(rest_position(vertex, skinning));
        }
        for (const std::uint32_t index : mesh.indices) {
            whole.indices.push_back(first + index);
        }
    }
    const auto is_usable = [&](std::uint32_t index) { return index < whole.vertices.size(); };
    if (whole.indices.size() >= 3 && std::ranges::all_of(whole.indices, is_usable) &&
        std::ranges::all_of(whole.vertices, [](Vec3 vertex) { return is_within(vertex, greatest_size); })) {
        Hasher hasher;
        hasher.add_bytes(whole.vertices.data(), std::span(whole.vertices).size_bytes());
        hasher.add_bytes(whole.indices.data(), std::span(whole.indices).size_bytes());
        whole.hash = hasher.value();
        entry->second = std::make_shared<CollisionMesh>(std::move(whole));
    }
    return entry->second;
}

std::optional<Solid> Simulation::mesh_solid(MeshCollider& collider, const Transform& placement, bool must_be_convex)
{
    const MeshSettings settings = mended(collider);
    const auto [model_name, mesh_name] = mesh_names(*world_, collider);
    Diagnostics problems;
    const std::shared_ptr<const Model> model = load_model(*world_, model_name, locate(collider, "m_model"), problems);
    for (const Diagnostic& problem : problems) {
        report_once(problem);
    }
    Solid solid =
        solid_at(settings, placement, settings.convex || must_be_convex ? Solid::Kind::Hull : Solid::Kind::Triangles,
                 glm::abs(placement.scale));
    solid.size *= glm::mix(Vec3(1.0F), Vec3(-1.0F), glm::lessThan(placement.scale, Vec3(0.0F)));
    solid.mesh = meshes_.of(model, model_name, mesh_name);
    if (solid.mesh && solver() == nullptr) {
        return std::nullopt;
    }
    const std::string problem = !model        ? "it has no model"
                                : !solid.mesh ? fmt::format("{} has no usable mesh '{}'", model->file, mesh_name)
                                              : solver_->prepare_mesh(solid);
    if (!problem.empty()) {
        complain(collider, {Severity::Warning, "m_model", "nothing will hit it, as " + problem,
                            "name a model and one of its meshes, here or in the entity's MeshRenderer"});
        return std::nullopt;
    }
    return solid;
}

std::optional<Solid> Simulation::solid_of(PhysicsComponent& collider, const Transform& placement, bool must_be_convex)
{
    const Vec3 scale = glm::abs(placement.scale);
    std::optional<Solid> solid;
    if (collider.kind() == Kind::Box) {
        const BoxSettings box = mended(static_cast<BoxCollider&>(collider));
        solid = solid_at(box, placement, Solid::Kind::Box, box.half_extents * scale);
    } else if (collider.kind() == Kind::Sphere) {
        const SphereSettings sphere = mended(static_cast<SphereCollider&>(collider));
        solid = solid_at(sphere, placement, Solid::Kind::Sphere,
                         Vec3(sphere.radius * std::max({scale.x, scale.y, scale.z})));
    } else if (collider.kind() == Kind::Capsule) {
        const CapsuleSettings capsule = mended(static_cast<CapsuleCollider&>(collider));
        solid = solid_at(capsule, placement, Solid::Kind::Capsule,
                         {capsule.radius * std::max(scale.x, scale.z), capsule.height * scale.y / 2, 0});
    } else if (collider.kind() == Kind::Cylinder) {
        const CylinderSettings cylinder = mended(static_cast<CylinderCollider&>(collider));
        solid = solid_at(cylinder, placement, Solid::Kind::Cylinder,
                         {cylinder.radius * std::max(scale.x, scale.z), cylinder.height * scale.y / 2, 0});
    } else {
        solid = mesh_solid(static_cast<MeshCollider&>(collider), placement, must_be_convex);
    }
    if (solid) {
        solid->entity = collider.entity();
    }
    return solid;
}

void Simulation::add_solids(const Node& node, const Transform& placement, bool must_be_convex,
                            std::vector<Solid>& solids)
{
    for (PhysicsComponent* part : node.parts) {
        if (is_collider(part->kind()) && world_->is_active(part->component())) {
            if (std::optional<Solid> solid = solid_of(*part, placement, must_be_convex)) {
                solids.push_back(std::move(*solid));
            }
        }
    }
}

} // namespace creator::physics
