#include "scene/world_state.hpp"

#include <algorithm>

namespace creator {

Transform World::local_transform(EntityRef entity) const
{
    return is_alive(entity) ? state_->entities.transforms.local(entity.index) : Transform{};
}

void World::set_local_transform(EntityRef entity, const Transform& transform)
{
    if (is_alive(entity)) {
        state_->entities.transforms.edit(entity.index) = transform;
    }
}

void World::set_local_position(EntityRef entity, Vec3 position)
{
    if (is_alive(entity)) {
        state_->entities.transforms.edit(entity.index).position = position;
    }
}

void World::set_local_rotation(EntityRef entity, Quat rotation)
{
    if (is_alive(entity)) {
        state_->entities.transforms.edit(entity.index).rotation = rotation;
    }
}

void World::set_local_scale(EntityRef entity, Vec3 scale)
{
    if (is_alive(entity)) {
        state_->entities.transforms.edit(entity.index).scale = scale;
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

void World::update_transforms()
{
    state_->entities.transforms.update(jobs());
}

std::span<const Mat4> World::world_matrices()
{
    update_transforms();
    return state_->entities.transforms.matrices();
}

std::span<const EntityRef> World::take_changed_transforms()
{
    update_transforms();
    state_->entities.transforms.take_changed(state_->scratch_slots);
    state_->changed_transforms.clear();
    for (const std::uint32_t slot : state_->scratch_slots) {
        if (const EntityRef entity = state_->entities.ref(slot)) {
            state_->changed_transforms.push_back(entity);
        }
    }
    return state_->changed_transforms;
}

} // namespace creator
