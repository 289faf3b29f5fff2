#include "scene/spawner.hpp"

#include "scene/faults.hpp"
#include "scene/world_state.hpp"

#include <creator/requirements.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace creator::detail {
namespace {

/// Far deeper than any game nests its spawning, and far short of overflowing a thread's stack.
constexpr std::size_t max_hook_nesting = 200;

} // namespace

EntityRef Spawner::create(std::string_view name, EntityRef parent)
{
    if (!may_create(name, parent, 1, 0)) {
        return {};
    }
    EntityTemplate source;
    source.name = name;
    const EntityRef entity = state_->entities.ref(insert_entity(source, parent.index));
    if (parent) {
        state_->log_hierarchy_change(entity);
    }
    return entity;
}

ComponentRef Spawner::add_component(EntityRef entity, ComponentType& type,
                                    std::shared_ptr<const ComponentRecipe> recipe)
{
    if (&type.world() != &state_->world) {
        throw std::invalid_argument("the type '" + type.info().name + "' belongs to another world");
    }
    const Shortfall lacking = shortfall_of(type, entity);
    // The null entity, which stands for the scene elsewhere, takes no components.
    if (!may_create(type.info().name, entity ? entity : EntityRef{0, 1}, 0, 1 + lacking.missing.size())) {
        return {};
    }
    for (const std::string& name : lacking.unknown) {
        state_->world.report(
            {Severity::Warning,
             {},
             fmt::format("{} requires a {}, which '{}' lacks", type.info().name, name, state_->world.name(entity)),
             "add one first"});
    }
    // One queue wakes them all, since a script that calls takes over only the first.
    HookQueue& queue = state_->lifecycle.begin_hooks();
    const auto add = [&](const Prepared& prepared) {
        const std::uint32_t slot = insert_component(entity.index);
        construct(slot, prepared, {});
        state_->lifecycle.add_activity_hooks(queue, slot);
        return state_->components.ref(slot);
    };
    for (ComponentType* required : lacking.missing) {
        add({required, nullptr});
    }
    const ComponentRef component = add({&type, std::move(recipe)});
    queue.run();
    return component;
}

EntityRef Spawner::instantiate(const std::shared_ptr<const Prefab>& prefab, const Placement& placement)
{
    if (!prefab || prefab->entities.empty()) {
        return {};
    }
    const std::shared_ptr<const Plan> plan = plan_for(prefab);
    if (!may_create(prefab->name, placement.parent, prefab->entities.size(), plan->components.size())) {
        return {};
    }
    const auto instance = std::make_shared<PrefabInstance>();
    instance->prefab = prefab;
    build_entities(instance, placement.parent.index);
    const EntityRef root = instance->entities.front();
    const bool is_new = state_->entities[root.index].instance == instance;
    if (placement.position && is_new) {
        state_->world.set_world_position(root, *placement.position);
    }
    if (placement.rotation && is_new) {
        state_->world.set_world_rotation(root, *placement.rotation);
    }
    build_components(*plan, *instance);

    if (!placement.wake) {
        for (const std::uint32_t component : built_) {
            state_->lifecycle.queue_for_start_up(component);
        }
        return root;
    }
    HookQueue& queue = state_->lifecycle.begin_hooks();
    for (const std::uint32_t component : built_) {
        queue.add_opening(component);
    }
    queue.run();
    return root;
}

bool Spawner::may_create(std::string_view what, EntityRef parent, std::size_t entities, std::size_t components)
{
    const auto refuse = [&](Severity severity, std::string_view reason, std::string remedy) {
        state_->world.report({severity, {}, fmt::format("'{}' was not created: {}", what, reason), std::move(remedy)});
        return false;
    };
    if (state_->ended) {
        return refuse(Severity::Warning, "the world has ended, or is ending", "create nothing from then on");
    }
    if (state_->tearing_down) {
        return refuse(Severity::Warning, "the scene is being torn down", "create it in the next scene");
    }
    if (parent != EntityRef{} && !state_->world.is_alive(parent)) {
        return refuse(Severity::Warning, "the entity to put it on is dead", "check that it is alive first");
    }
    if (!state_->entities.allocator.has_room_for(entities) || !state_->components.allocator.has_room_for(components)) {
        return refuse(Severity::Error, "the world is full",
                      fmt::format("destroy entities, or raise max_entities from {}", state_->options.max_entities));
    }
    if (state_->lifecycle.nesting() >= max_hook_nesting) {
        return refuse(Severity::Error, fmt::format("hooks are nested {} deep", max_hook_nesting),
                      "look for a script that creates a copy of itself as it wakes");
    }
    return true;
}

std::uint32_t Spawner::insert_entity(const EntityTemplate& source, std::uint32_t parent)
{
    const std::uint32_t slot = state_->entities.insert(source, parent, ++state_->created).index;
    if (state_->entities[parent].marked) {
        state_->destruction.mark_subtree(slot);
    }
    return slot;
}

std::uint32_t Spawner::insert_component(std::uint32_t entity)
{
    const std::uint32_t slot = state_->components.insert(entity, ++state_->created);
    if (state_->entities[entity].marked) {
        state_->destruction.mark_component(slot);
    }
    return slot;
}

/// The living entity that was built from a persistent record of this id, if any.
EntityRef Spawner::survivor_of(const EntityTemplate& source, const Prefab& prefab)
{
    const EntityRef survivor = persistent_[source.id];
    if (!state_->world.is_alive(survivor) || state_->entities[survivor.index].marked) {
        return {};
    }
    const EntityRecord& record = state_->entities[survivor.index];
    const Prefab& origin = *record.instance->prefab;
    if (const std::string& name = origin.entities[record.index_in_prefab].name; name != source.name) {
        state_->world.report({Severity::Warning, source.data.place(prefab.file),
                              fmt::format("'{}' is not built, since the persistent '{}' of {} has its m_instanceID, {}",
                                          source.name, name, origin.file, source.id),
                              "give them different ids if they are different entities"});
    }
    return survivor;
}

void Spawner::build_entities(const std::shared_ptr<PrefabInstance>& instance, std::uint32_t parent)
{
    EntityTable& entities = state_->entities;
    const std::vector<EntityTemplate>& sources = instance->prefab->entities;
    std::vector<EntityRef>& built = instance->entities;
    built.resize(sources.size());
    for (std::uint32_t i = 0; i < sources.size(); ++i) {
        const EntityTemplate& source = sources[i];
        const std::uint32_t own_parent = source.parent < 0 ? parent : built[source.parent].index;
        const bool is_unique = source.persistent && source.id != 0;
        if (const EntityRef survivor = is_unique ? survivor_of(source, *instance->prefab) : EntityRef{}) {
            built[i] = survivor;
        } else if (source.parent < 0 || entities[own_parent].instance == instance) {
            built[i] = entities.ref(insert_entity(source, own_parent));
            entities[built[i].index].instance = instance;
            entities[built[i].index].index_in_prefab = i;
            if (source.parent < 0 && parent != 0) {
                state_->log_hierarchy_change(built[i]);
            }
            if (is_unique) {
                persistent_[source.id] = built[i];
            }
        }
    }
}

void Spawner::build_components(const Plan& plan, const PrefabInstance& instance)
{
    built_.clear();
    auto prepared = plan.components.begin();
    for (std::size_t i = 0; i < instance.entities.size(); ++i) {
        const std::uint32_t entity = instance.entities[i].index;
        const bool is_new =
            state_->entities[entity].instance.get() == &instance && state_->entities[entity].index_in_prefab == i;
        for (const ComponentTemplate& source : plan.prefab->entities[i].components) {
            if (is_new) {
                const std::uint32_t slot = built_.emplace_back(insert_component(entity));
                state_->components[slot].source = &source;
                state_->components[slot].enabled = source.enabled;
                construct(slot, *prepared, instance.entities);
            }
            ++prepared;
        }
        // A type without a recipe stands for no record: the entity's components require it.
        for (; prepared != plan.components.end() && prepared->type != nullptr && !prepared->recipe; ++prepared) {
            if (is_new) {
                construct(built_.emplace_back(insert_component(entity)), *prepared, {});
            }
        }
    }
}

void Spawner::construct(std::uint32_t component, const Prepared& prepared, std::span<const EntityRef> entities)
{
    if (prepared.type != nullptr) {
        NewComponent request{.recipe = prepared.recipe, .entities = entities};
        construct(component, *prepared.type, request);
    }
}

void Spawner::construct(std::uint32_t component, ComponentType& type, NewComponent& request)
{
    request.entity = state_->entities.ref(state_->components[component].entity);
    request.component = state_->components.ref(component);
    try {
        state_->components.bind(component, type, type.create(request));
    } catch (...) {
        state_->world.report({Severity::Error,
                              {},
                              fmt::format("{} on entity '{}' threw while it was being made: {}", type.info().name,
                                          state_->world.name(request.entity), current_exception_text()),
                              "it is left out"});
    }
}

} // namespace creator::detail
