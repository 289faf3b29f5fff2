#include "scenery.hpp"

#include <creator/behaviour.hpp>

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace creator::player {
namespace {

constexpr Vec4 marker_color{0.93F, 0.36F, 0.72F, 1.0F};
constexpr Vec4 bone_color{1.0F, 0.86F, 0.35F, 1.0F};
/// A flat shape keeps this much thickness, so that its matrix can be inverted.
constexpr float least_shape_size = 1e-4F;

bool is_within(const World& world, EntityRef entity, EntityRef root)
{
    while (entity && entity != root) {
        entity = world.parent(entity);
    }
    return entity == root;
}

Animator* animator_at_or_above(const World& world, EntityRef entity)
{
    for (; entity; entity = world.parent(entity)) {
        if (auto* animator = world.get<Animator>(entity)) {
            return animator;
        }
    }
    return nullptr;
}

bool has_mesh(const KnownModel* known, const std::string& name)
{
    return known != nullptr && std::ranges::any_of(known->model->meshes, [&](const Mesh& mesh) {
               return name.empty() || mesh.name == name || mesh.node == name;
           });
}

} // namespace

Vec4 to_linear(Vec4 color)
{
    return {glm::pow(glm::max(Vec3(color), 0.0F), Vec3(2.2F)), color.a};
}

bool Drawing::may_touch(const Frustum& frustum) const
{
    return frustum.touches_sphere(bounds.center(), bounds.radius() * (animator != nullptr ? 3.0F : 1.0F));
}

void Scenery::gather(World& world, EntityRef selected, bool between_frames)
{
    moment_.begin(world, between_frames);
    textures_.begin(world);
    catalog_.begin(world);
    drawings_.clear();
    lines_.clear();
    for_each<Shape>(
        world, [&](EntityRef entity, const Shape& shape) { add_shape(world, entity, moment_.matrix(entity), shape); });
    for_each<MeshRenderer>(
        world, [&](EntityRef entity, const MeshRenderer& renderer) { add_renderer(world, entity, renderer); });
    if (world.find_type("Animator", TypeKind::Component) != nullptr) {
        for (Animator* animator : animators(world)) {
            add_bare_animator(world, *animator);
        }
    }
    if (selected) {
        for (Drawing& drawing : drawings_) {
            drawing.selected = is_within(world, drawing.entity, selected);
        }
    }
}

void Scenery::add(Drawing drawing)
{
    drawing.bounds = drawing.model->mesh_bounds[drawing.mesh].moved(drawing.matrix);
    // A mirror turns triangles inside out.
    drawing.two_sided = drawing.two_sided || glm::determinant(glm::mat3(drawing.matrix)) < 0;
    if (drawing.color.a > 0 && std::isfinite(drawing.bounds.radius())) {
        drawings_.push_back(drawing);
    }
}

void Scenery::add_shape(World& world, EntityRef entity, const Mat4& matrix, const Shape& shape)
{
    const Vec3 size = glm::max(glm::abs(shape.size), least_shape_size);
    add({.entity = entity,
         .model = &catalog_.shapes(),
         .mesh = static_cast<std::uint32_t>(shape.kind <= ShapeKind::Ring ? shape.kind : ShapeKind::Box),
         .matrix = glm::scale(glm::translate(matrix, shape.center), size),
         .color = to_linear(shape.color),
         .glow = shape.glow,
         .tile_size = shape.tile_size,
         .texture = textures_.texture_of(world, entity, shape.texture),
         .tiling = Vec4(shape.tiling, glm::fract(shape.texture_offset)),
         .casts_shadow = shape.casts_shadow,
         .two_sided = shape.kind == ShapeKind::Plane});
}

void Scenery::add_renderer(World& world, EntityRef entity, const MeshRenderer& renderer)
{
    Animator* animator = animator_at_or_above(world, entity);
    const KnownModel* animated = animator != nullptr ? catalog_.model_of(*animator) : nullptr;
    const KnownModel* model = catalog_.model_of(world, entity, renderer);
    if (model == nullptr && renderer.model.empty() && has_mesh(animated, renderer.mesh)) {
        model = animated;
    }
    if (!has_mesh(model, renderer.mesh)) {
        if (model != nullptr && !renderer.mesh.empty()) {
            catalog_.warn_once(world, {Severity::Warning,
                                       {model->model->file},
                                       fmt::format("the model has no mesh '{}'", renderer.mesh),
                                       "correct the MeshRenderer's m_Mesh.m_name, or empty it to show every mesh"});
        } else if (model != nullptr && animator == nullptr) {
            catalog_.warn_once(world,
                               {Severity::Warning,
                                {model->model->file},
                                fmt::format("{} has no mesh to show", model->model->file),
                                "export it with its skin, or use it only as the m_source of an animator's clips"});
        }
        // An animator without meshes is marked once, for all its parts.
        if (animator == nullptr || has_mesh(animated, {})) {
            add_marker(world, entity, nullptr);
        }
        return;
    }
    const bool posed = model == animated;
    add_meshes({.entity = entity,
                .model = model,
                .animator = posed ? animator : nullptr,
                .matrix = moment_.matrix(posed ? animator->entity() : entity)},
               renderer);
}

/// An animator shows its whole model, unless mesh renderers at or below it choose what to show of that model.
void Scenery::add_bare_animator(World& world, Animator& animator)
{
    const EntityRef root = animator.entity();
    if (!world.is_active(root)) {
        return;
    }
    const KnownModel* model = catalog_.model_of(animator);
    const bool has_meshes = has_mesh(model, {});
    for (EntityRef entity = root; entity; entity = world.next_in_subtree(entity, root)) {
        const auto* renderer = world.get<MeshRenderer>(entity);
        const KnownModel* named = renderer != nullptr ? catalog_.model_of(world, entity, *renderer) : nullptr;
        const bool chosen = renderer != nullptr && (named == model || (named == nullptr && renderer->model.empty()));
        const bool stands_in = named != nullptr || world.get<Shape>(entity) != nullptr;
        if (has_meshes ? chosen : stands_in) {
            return;
        }
    }
    if (has_meshes) {
        add_meshes({.entity = root, .model = model, .animator = &animator, .matrix = moment_.matrix(root)}, {});
    } else {
        add_marker(world, root, &animator);
    }
}

void Scenery::add_meshes(const Drawing& common, const MeshRenderer& renderer)
{
    static const Material plain;
    const Model& model = *common.model->model;
    for (std::uint32_t index = 0; index < model.meshes.size(); ++index) {
        const Mesh& mesh = model.meshes[index];
        if (!renderer.mesh.empty() && mesh.name != renderer.mesh && mesh.node != renderer.mesh) {
            continue;
        }
        const auto slot = static_cast<std::size_t>(mesh.material);
        const Material& material = slot < model.materials.size() ? model.materials[slot] : plain;
        Drawing drawing = common;
        drawing.mesh = index;
        drawing.color = renderer.base_color.a > 0 ? to_linear(renderer.base_color) : material.base_color;
        drawing.color *= to_linear(renderer.tint);
        drawing.glow = std::max({material.emissive.r, material.emissive.g, material.emissive.b});
        drawing.casts_shadow = renderer.casts_shadow;
        drawing.two_sided = material.two_sided;
        add(drawing);
    }
}

/// A pin at the entity, sized to suit its skeleton, with a bead at each joint.
void Scenery::add_marker(World& world, EntityRef entity, Animator* animator)
{
    const std::size_t first_bone = lines_.size();
    if (animator != nullptr) {
        add_bones(world, *animator);
    }
    const std::span<const DebugLine> bones = std::span(lines_).subspan(first_bone);
    const Vec3 origin = moment_.position(entity);
    float reach = 0;
    for (const DebugLine& bone : bones) {
        reach = std::max(reach, glm::distance(origin, bone.to));
    }
    const auto add_solid = [&](ShapeKind kind, Vec3 center, float size, Vec4 color) {
        add_shape(world, entity, Mat4(1.0F),
                  {.kind = kind, .size = Vec3(size), .center = center, .color = color, .glow = 0.4F});
    };
    const float size = std::max(0.3F, reach * 0.12F);
    add_solid(ShapeKind::Cone, origin + Vec3(0.0F, size / 2, 0.0F), size, marker_color);
    for (const DebugLine& bone : bones) {
        add_solid(ShapeKind::Sphere, bone.to, size / 8, bone_color);
    }
}

/// The model's joints if it has any, else the entities below.
void Scenery::add_bones(World& world, Animator& animator)
{
    const EntityRef entity = animator.entity();
    if (const Model* model = animator.model(); model != nullptr && !model->joints.empty()) {
        const Mat4 to_world = moment_.matrix(entity);
        const std::span<const Mat4> joints = animator.model_matrices();
        for (std::size_t i = 0; i < joints.size(); ++i) {
            if (const std::int32_t parent = model->joints[i].parent; parent >= 0) {
                lines_.push_back({to_world * joints[parent][3], to_world * joints[i][3], bone_color});
            }
        }
        return;
    }
    for (EntityRef joint = world.next_in_subtree(entity, entity); joint; joint = world.next_in_subtree(joint, entity)) {
        if (world.is_active(joint)) {
            lines_.push_back({moment_.position(world.parent(joint)), moment_.position(joint), bone_color});
        }
    }
}

std::optional<Bounds> Scenery::bounds(const World& world, EntityRef root) const
{
    std::optional<Bounds> all;
    for (const Drawing& drawing : drawings_) {
        if (!root || is_within(world, drawing.entity, root)) {
            enclose(all, drawing.bounds);
        }
    }
    return all;
}

EntityRef Scenery::pick(const Ray& ray) const
{
    EntityRef nearest;
    float nearest_distance = INFINITY;
    for (const Drawing& drawing : drawings_) {
        const auto distance = entry_distance(ray, drawing.model->mesh_bounds[drawing.mesh], drawing.matrix);
        if (distance && *distance < nearest_distance) {
            nearest = drawing.entity;
            nearest_distance = *distance;
        }
    }
    return nearest;
}

View Scenery::framing_view(const World& world) const
{
    const Bounds all = bounds(world, {}).value_or(Bounds{Vec3(-2.0F), Vec3(2.0F)});
    const float radius = std::max(all.radius(), 0.5F);
    View view;
    view.camera.field_of_view = 40;
    const float distance = 1.1F * radius / std::sin(glm::radians(view.camera.field_of_view / 2));
    // From the front, since characters face +Z.
    const Vec3 forward = glm::normalize(Vec3(-0.55F, -0.45F, -1.0F));
    view.position = all.center() - (forward * distance);
    view.rotation = look_rotation(forward);
    view.camera.near_plane = distance / 100;
    view.camera.far_plane = distance * 50;
    view.camera.background = {0.20F, 0.23F, 0.29F, 1.0F};
    return view;
}

} // namespace creator::player
