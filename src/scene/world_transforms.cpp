#include "scene/world_state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator {
namespace {

void warn_of_lost(detail::WorldState& state, EntityRef entity)
{
    World& world = state.world;
    if (state.lost_names.contains(world.name(entity))) {
        return;
    }
    state.lost_names.emplace(world.name(entity));
    const Transform local = world.local_transform(entity);
    const char* part = is_finite({.rotation = local.rotation}) ? "scale" : "rotation";
    const Prefab* prefab = world.origin(entity).prefab;
    world.report(
        {Severity::Warning,
         {prefab != nullptr ? prefab->file : ""},
         fmt::format("the {} of '{}' turned NaN or infinite in frame {}",
                     is_finite({.position = local.position}) ? part : "position", world.name(entity), state.time.frame),
         "look for a division by zero, or a zero vector that is normalised, in the code that moves it"});
}

} // namespace

Transform World::local_transform(EntityRef entity) const
{
    return is_alive(entity) ? state_->entities.transforms.local(entity.index) : Transform{};
}

void World::set_local_transform(EntityRef entity, const Transform& transform)
{
    if (is_alive(entity)) {
        state_->entities.transforms.set_local(entity.index,
                                              {transform.position, unit_rotation(transform.rotation), transform.scale});
    }
}

void World::set_local_position(EntityRef entity, Vec3 position)
{
    if (is_alive(entity)) {
        state_->entities.transforms.edit_position(entity.index) = position;
    }
}

void World::set_local_rotation(EntityRef entity, Quat rotation)
{
    if (is_alive(entity)) {
        state_->entities.transforms.edit_rest(entity.index).rotation = unit_rotation(rotation);
    }
}

void World::set_local_scale(EntityRef entity, Vec3 scale)
{
    if (is_alive(entity)) {
        state_->entities.transforms.edit_rest(entity.index).scale = scale;
    }
}

Mat4 World::world_matrix(EntityRef entity) const
{
    return is_alive(entity) ? state_->entities.transforms.world_matrix(entity.index) : Mat4(1.0F);
}

Vec3 World::world_position(EntityRef entity) const
{
    if (is_alive(entity) && state_->entities.hierarchy.parent(entity.index) == 0) {
        return state_->entities.transforms.local(entity.index).position;
    }
    return Vec3(world_matrix(entity)[3]);
}

Quat World::world_rotation(EntityRef entity) const
{
    return state_->entities.transforms.world_rotation(is_alive(entity) ? entity.index : 0);
}

Vec3 World::world_scale(EntityRef entity) const
{
    return state_->entities.transforms.world_scale(is_alive(entity) ? entity.index : 0);
}

Vec3 World::world_direction(EntityRef entity, Vec3 local) const
{
    return state_->entities.transforms.world_direction(is_alive(entity) ? entity.index : 0, local);
}

std::optional<Vec3> World::to_local_point(EntityRef entity, Vec3 point) const
{
    return state_->entities.transforms.to_local_point(is_alive(entity) ? entity.index : 0, point);
}

Transform World::transform_below(EntityRef entity, EntityRef parent) const
{
    return is_alive(entity)
               ? state_->entities.transforms.transform_below(entity.index, is_alive(parent) ? parent.index : 0)
               : Transform{};
}

void World::set_world_position(EntityRef entity, Vec3 position)
{
    if (is_alive(entity)) {
        state_->entities.transforms.set_world_position(entity.index, position);
    }
}

void World::set_world_rotation(EntityRef entity, Quat rotation)
{
    if (is_alive(entity)) {
        state_->entities.transforms.set_world_rotation(entity.index, rotation);
    }
}

void World::look_at(EntityRef entity, Vec3 target, Vec3 up)
{
    if (is_alive(entity)) {
        state_->entities.transforms.look_at(entity.index, target, up);
    }
}

void World::set_world_poses(std::span<const WorldPose> poses)
{
    const auto apply = [this](const WorldPose& pose) {
        set_world_position(pose.entity, pose.position);
        set_world_rotation(pose.entity, pose.rotation);
    };
    const auto depth = [&](std::uint32_t i) { return state_->entities.hierarchy.links(poses[i].entity.index).depth; };
    std::vector<std::uint32_t>& nested = state_->scratch_slots;
    nested.clear();
    for (std::uint32_t i = 0; i < poses.size(); ++i) {
        if (parent(poses[i].entity)) {
            nested.push_back(i);
        } else {
            apply(poses[i]);
        }
    }
    std::ranges::sort(nested, {}, [&](std::uint32_t i) { return std::pair(depth(i), i); });
    for (const std::uint32_t i : nested) {
        apply(poses[i]);
    }
}

void detail::update_transforms(WorldState& state)
{
    std::vector<std::uint32_t>& lost = state.scratch_slots;
    lost.clear();
    state.entities.transforms.update(state.world.jobs(), lost);
    // By index: a host's log may call the world.
    for (std::size_t i = 0; i < lost.size(); ++i) { // NOLINT(modernize-loop-convert)
        warn_of_lost(state, state.entities.ref(lost[i]));
    }
}

std::span<const Mat4> World::world_matrices()
{
    detail::update_transforms(*state_);
    return state_->entities.transforms.matrices();
}

} // namespace creator
