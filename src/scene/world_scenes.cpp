#include "scene/world_state.hpp"

#include <fmt/format.h>

#include <atomic>

namespace creator {
namespace detail {
namespace {

/// The entities that will survive, breadth first.
std::vector<std::uint32_t> survivors(const EntityTable& entities)
{
    std::vector<std::uint32_t> slots;
    const auto add_children = [&](std::uint32_t parent) {
        const Hierarchy& hierarchy = entities.hierarchy;
        for (std::uint32_t slot = hierarchy.links(parent).first_child; slot != 0; slot = hierarchy.links(slot).next) {
            if (!entities[slot].marked && (parent != 0 || entities[slot].persistent)) {
                slots.push_back(slot);
            }
        }
    };
    add_children(0);
    for (std::size_t done = 0; done < slots.size();) {
        add_children(slots[done++]);
    }
    return slots;
}

void run_hook_on(WorldState& state, const std::vector<std::uint32_t>& slots, Hook hook)
{
    HookQueue& queue = state.lifecycle.begin_hooks();
    for (const std::uint32_t slot : slots) {
        state.components.for_each_of(slot, [&](std::uint32_t component) { queue.add(component, hook); });
    }
    queue.run();
}

/// The hooks may make more entities persistent, which then leave too.
void lift_survivors(WorldState& state)
{
    for (;;) {
        std::vector<std::uint32_t> leaving = survivors(state.entities);
        std::erase_if(leaving, [&](std::uint32_t slot) { return state.entities.scene(slot) == vacant; });
        if (leaving.empty()) {
            return;
        }
        run_hook_on(state, leaving, Hook::OnRemovingFromScene);
        for (const std::uint32_t slot : leaving) {
            state.components.set_scene(slot, vacant);
        }
    }
}

void destroy_the_rest(WorldState& state)
{
    const Hierarchy& hierarchy = state.entities.hierarchy;
    for (std::uint32_t slot = hierarchy.links(0).first_child; slot != 0; slot = hierarchy.links(slot).next) {
        if (!state.entities[slot].persistent) {
            state.destruction.mark_subtree(slot);
        }
    }
    state.destruction.run();
}

std::shared_ptr<const Prefab> load_from(WorldState& state, std::string_view name,
                                        decltype(&PrefabSource::load_prefab) load)
{
    Diagnostics diagnostics;
    std::shared_ptr<const Prefab> prefab;
    if (state.prefabs) {
        prefab = (*state.prefabs.*load)(name, diagnostics);
    } else {
        diagnostics.error({}, fmt::format("'{}' cannot be loaded, as the world has no project", name),
                          "attach a project, or call set_prefab_source");
    }
    state.world.report(diagnostics);
    return prefab;
}

} // namespace

std::uint32_t new_scene_id()
{
    static std::atomic<std::uint32_t> last_id;
    return ++last_id;
}

std::uint64_t new_revision()
{
    static std::atomic<std::uint64_t> last;
    return ++last;
}

void switch_scene(WorldState& state, const std::shared_ptr<const Prefab>& scene)
{
    state.tearing_down = true;
    lift_survivors(state);
    destroy_the_rest(state);
    state.tearing_down = false;

    const std::vector<std::uint32_t> joining = survivors(state.entities);
    state.entities.scene(0) = new_scene_id();
    for (const std::uint32_t slot : joining) {
        state.components.set_scene(slot, state.entities.scene(0));
    }
    state.scene_name = scene ? scene->name : "";
    state.spawner.instantiate(scene, {.wake = false});
    run_hook_on(state, joining, Hook::OnAddedToScene);
}

} // namespace detail

void set_prefab_source(World& world, std::shared_ptr<PrefabSource> source)
{
    detail::WorldState& state = detail::WorldState::of(world);
    state.prefabs = std::move(source);
}

std::shared_ptr<const Prefab> World::load_prefab(std::string_view name)
{
    return detail::load_from(*state_, name, &PrefabSource::load_prefab);
}

void World::open_scene(const std::shared_ptr<const Prefab>& scene)
{
    const detail::BusyScope busy(*state_, "World::open_scene");
    if (!state_->ended) {
        detail::switch_scene(*state_, scene);
    }
}

void World::request_scene(std::shared_ptr<const Prefab> scene)
{
    state_->requested_scene = std::move(scene);
}

bool World::request_scene(std::string_view name)
{
    std::shared_ptr<const Prefab> scene = detail::load_from(*state_, name, &PrefabSource::load_scene);
    if (!scene) {
        return false;
    }
    request_scene(std::move(scene));
    return true;
}

std::uint32_t World::scene_id() const
{
    return state_->entities.scene(0);
}

std::string_view World::scene_name() const
{
    return state_->scene_name;
}

EntityRef World::instantiate(const std::shared_ptr<const Prefab>& prefab, const Placement& placement)
{
    return state_->spawner.instantiate(prefab, placement);
}

void forget_recipes(World& world)
{
    detail::WorldState& state = detail::WorldState::of(world);
    state.spawner.forget_recipes();
}

} // namespace creator
