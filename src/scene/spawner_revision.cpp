// The part of Spawner that changes a scene in place, for editors.

#include "scene/spawner.hpp"
#include "scene/world_state.hpp"

#include <creator/scene_revision.hpp>

#include <utility>

namespace creator {
namespace detail {
namespace {

/// Gives a living entity the values of its record, and marks its components.
void reset_entity(WorldState& state, EntityRef entity, const EntityTemplate& source)
{
    World& world = state.world;
    state.components.for_each_of(entity.index, [&](std::uint32_t slot) { state.destruction.mark_component(slot); });
    world.set_name(entity, source.name);
    world.set_tag(entity, source.tag);
    world.set_layer(entity, source.layer);
    world.set_enabled(entity, source.enabled);
    state.entities.transforms.set_local(entity.index, source.transform);
}

} // namespace

std::vector<EntityRef> Spawner::revise(std::span<const EntityRef> old_entities, const SceneRevision& revision)
{
    EntityTable& entities = state_->entities;
    const std::vector<EntityTemplate>& sources = revision.prefab->entities;
    // It keeps the records of the components that go.
    const auto old_instance = old_entities.empty() ? nullptr : entities[old_entities.front().index].instance;
    const auto instance = std::make_shared<PrefabInstance>();
    instance->prefab = revision.prefab;
    std::vector<EntityRef>& built = instance->entities;
    built.resize(sources.size());

    // By the parent's index plus 1. Once a child has been moved to the end, those after it follow.
    std::vector<std::uint32_t> last_child(sources.size() + 1);
    for (std::uint32_t i = 0; i < sources.size(); ++i) {
        const EarlierEntity& earlier = revision.earlier[i];
        const EntityRef parent = sources[i].parent < 0 ? EntityRef() : built[sources[i].parent];
        built[i] = earlier.index ? old_entities[*earlier.index] : entities.ref(insert_entity(sources[i], parent.index));
        const std::uint32_t slot = built[i].index;
        const std::uint32_t previous = std::exchange(last_child[sources[i].parent + 1], slot);
        if (entities.hierarchy.parent(slot) != parent.index) {
            state_->world.set_parent(built[i], parent, false);
        } else if (entities.hierarchy.links(slot).previous != previous) {
            entities.hierarchy.move(slot, parent.index);
        }
        if (earlier.index && earlier.has_changed) {
            reset_entity(*state_, built[i], sources[i]);
        }
        entities[slot].instance = instance;
        entities[slot].index_in_prefab = i;
    }
    for (const EntityRef entity : old_entities) {
        if (entities[entity.index].instance != instance) {
            state_->destruction.mark_subtree(entity.index);
        }
    }
    state_->destruction.run();
    plans_.erase(old_instance ? old_instance->prefab.get() : nullptr);

    indexed_prefab_ = nullptr;
    for (std::uint32_t i = 0; i < sources.size(); ++i) {
        for (std::size_t k = 0; revision.earlier[i].has_changed && k < sources[i].components.size(); ++k) {
            const ComponentTemplate& source = sources[i].components[k];
            const Prepared prepared = prepare(source, *revision.prefab);
            const std::uint32_t slot = insert_component(built[i].index);
            state_->components[slot].source = &source;
            state_->components[slot].enabled = source.enabled;
            construct(slot, prepared, built);
            state_->lifecycle.queue_for_start_up(slot);
        }
    }
    indexed_prefab_ = nullptr;
    return built;
}

} // namespace detail

std::vector<EntityRef> revise_scene(World& world, std::span<const EntityRef> old_entities,
                                    const SceneRevision& revision)
{
    return detail::WorldState::of(world).spawner.revise(old_entities, revision);
}

} // namespace creator
