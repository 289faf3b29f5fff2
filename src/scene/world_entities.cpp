#include "scene/world_state.hpp"

#include <fmt/format.h>

namespace creator {
namespace {

bool is_scene_or_alive(const World& world, EntityRef entity)
{
    return entity == EntityRef{} || world.is_alive(entity);
}

} // namespace

EntityRef World::create(std::string_view name, EntityRef parent)
{
    return state_->spawner.create(name, parent);
}

void World::destroy(EntityRef entity)
{
    if (is_alive(entity)) {
        state_->destruction.mark_subtree(entity.index);
    }
}

void World::dont_destroy_on_load(EntityRef entity)
{
    if (is_alive(entity)) {
        state_->entities[state_->entities.hierarchy.top_level_ancestor(entity.index)].persistent = true;
    }
}

bool World::is_marked(EntityRef entity) const
{
    return is_alive(entity) && state_->entities[entity.index].marked;
}

EntityHandle World::handle(EntityRef entity) const
{
    if (!is_alive(entity) || state_->entities.scene(entity.index) == detail::vacant) {
        return {};
    }
    return {state_->entities.scene(entity.index), entity.index, entity.generation};
}

EntityRef World::resolve(EntityHandle entity) const
{
    return is_alive(entity) ? EntityRef{entity.index, entity.generation} : EntityRef{};
}

std::size_t World::entity_count() const
{
    return state_->entities.allocator.used();
}

EntityOrigin World::origin(EntityRef entity) const
{
    if (!is_alive(entity) || !state_->entities[entity.index].instance) {
        return {};
    }
    const detail::EntityRecord& record = state_->entities[entity.index];
    return {record.instance->prefab.get(), record.index_in_prefab};
}

std::string_view World::name(EntityRef entity) const
{
    return is_alive(entity) ? state_->entities.names.label(entity.index) : std::string_view();
}

std::string_view World::tag(EntityRef entity) const
{
    return is_alive(entity) ? state_->entities.tags.label(entity.index) : std::string_view();
}

std::string_view World::layer(EntityRef entity) const
{
    return is_alive(entity) ? state_->entities.layers.label(entity.index) : std::string_view();
}

void World::set_name(EntityRef entity, std::string_view name)
{
    if (is_alive(entity)) {
        state_->entities.names.change(entity.index, name);
        state_->log_hierarchy_change(entity);
    }
}

void World::set_tag(EntityRef entity, std::string_view tag)
{
    if (is_alive(entity)) {
        state_->entities.tags.change(entity.index, tag);
    }
}

void World::set_layer(EntityRef entity, std::string_view layer)
{
    if (is_alive(entity)) {
        state_->entities.layers.change(entity.index, layer);
        // Those who follow transforms, such as physics, learn of it that way.
        state_->entities.transforms.mark_moved(entity.index);
    }
}

EntityRef World::find(std::string_view name) const
{
    return state_->entities.ref(state_->entities.names.oldest(name));
}

EntityRef World::find_with_tag(std::string_view tag) const
{
    return state_->entities.ref(state_->entities.tags.oldest(tag));
}

void World::set_enabled(EntityRef entity, bool enabled)
{
    if (is_alive(entity)) {
        state_->entities[entity.index].enabled = enabled;
        state_->lifecycle.update_activity(entity.index);
    }
}

bool World::is_enabled(EntityRef entity) const
{
    return is_alive(entity) && state_->entities[entity.index].enabled;
}

bool World::is_active(EntityRef entity) const
{
    return is_alive(entity) && state_->entities[entity.index].active;
}

bool World::set_parent(EntityRef entity, EntityRef parent, bool keep_world_pose)
{
    if (!is_alive(entity) || !is_scene_or_alive(*this, parent)) {
        return false;
    }
    detail::EntityTable& entities = state_->entities;
    if (parent && entities.hierarchy.contains(entity.index, parent.index)) {
        report(
            {Severity::Warning,
             {},
             fmt::format("'{}' cannot become a child of '{}', which is in its own subtree", name(entity), name(parent)),
             "move that entity out first"});
        return false;
    }
    if (!parent) {
        entities[entity.index].persistent = entities[entities.hierarchy.top_level_ancestor(entity.index)].persistent;
    }
    const Transform local = keep_world_pose ? transform_below(entity, parent) : local_transform(entity);
    entities.hierarchy.move(entity.index, parent.index);
    entities.transforms.set_local(entity.index, local);
    state_->log_hierarchy_change(entity);
    if (entities[parent.index].marked) {
        destroy(entity);
    }
    state_->lifecycle.update_activity(entity.index);
    return true;
}

EntityRef World::parent(EntityRef entity) const
{
    return is_alive(entity) ? state_->entities.ref(state_->entities.hierarchy.parent(entity.index)) : EntityRef{};
}

EntityRef World::first_child(EntityRef entity) const
{
    const detail::EntityTable& entities = state_->entities;
    return is_scene_or_alive(*this, entity) ? entities.ref(entities.hierarchy.links(entity.index).first_child)
                                            : EntityRef{};
}

EntityRef World::next_sibling(EntityRef entity) const
{
    const detail::EntityTable& entities = state_->entities;
    return is_alive(entity) ? entities.ref(entities.hierarchy.links(entity.index).next) : EntityRef{};
}

std::size_t World::child_count(EntityRef entity) const
{
    return is_scene_or_alive(*this, entity) ? state_->entities.hierarchy.links(entity.index).child_count : 0;
}

std::vector<EntityRef> World::children(EntityRef entity) const
{
    std::vector<EntityRef> found;
    found.reserve(child_count(entity));
    for (EntityRef child = first_child(entity); child; child = next_sibling(child)) {
        found.push_back(child);
    }
    return found;
}

EntityRef World::next_in_subtree(EntityRef current, EntityRef root) const
{
    if (!is_scene_or_alive(*this, current) || !is_scene_or_alive(*this, root)) {
        return {};
    }
    return state_->entities.ref(state_->entities.hierarchy.next(current.index, root.index));
}

} // namespace creator
