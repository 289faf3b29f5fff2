#include "scene/lifecycle.hpp"

#include "scene/faults.hpp"
#include "scene/world_state.hpp"

#include <algorithm>
#include <utility>

namespace creator::detail {

namespace {

/// A host's component that has thrown must still leave the subsystems that it joined.
bool closes_native_component(const ComponentRecord& record, Hook hook)
{
    return record.type->info().kind == TypeKind::Component &&
           (hook == Hook::OnDisable || hook == Hook::OnRemovingFromScene || hook == Hook::OnDestroy);
}

} // namespace

void HookQueue::add(std::uint32_t component, Hook hook)
{
    if (state_->components[component].type != nullptr && !state_->options.dormant) {
        items_.push_back({state_->components.ref(component), hook});
    }
}

void HookQueue::add_opening(std::uint32_t component)
{
    add(component, Hook::Awake);
    add(component, Hook::OnAddedToScene);
    add(component, Hook::OnEnable);
}

void HookQueue::run()
{
    CallQueue** holder = std::exchange(state_->held_queue, nullptr);
    if (holder != nullptr && !items_.empty()) {
        *holder = this;
    } else {
        run_calls(state_->world, *this);
    }
}

bool HookQueue::next(ScriptCall& call)
{
    while (cursor_ < items_.size()) {
        const Item item = items_[cursor_++];
        if (!state_->components.is_alive(item.component) ||
            !state_->lifecycle.advance(item.component.index, item.hook)) {
            continue;
        }
        const ComponentRecord& record = state_->components[item.component.index];
        ComponentType& type = *record.type;
        if (!has_hook(type, item.hook)) {
            continue;
        }
        if (state_->types[type].in_runtime) {
            call = state_->script_call(item.hook, item.component);
            return true;
        }
        guard_hook(state_->world, item.component, item.hook, [&] { type.call(item.hook, record.instance); });
    }
    items_.clear();
    cursor_ = 0;
    state_->lifecycle.idle_.push_back(this);
    return false;
}

HookQueue& Lifecycle::begin_hooks()
{
    if (idle_.empty()) {
        return *queues_.emplace_back(std::make_unique<HookQueue>(*state_));
    }
    HookQueue* queue = idle_.back();
    idle_.pop_back();
    return *queue;
}

void Lifecycle::queue_for_start_up(std::uint32_t component)
{
    ComponentRecord& record = state_->components[component];
    if (!record.queued && record.type != nullptr && !state_->options.dormant) {
        record.queued = true;
        starting_.push_back(state_->components.ref(component));
    }
}

void Lifecycle::start_up()
{
    if (starting_.empty()) {
        return;
    }
    const ComponentTable& components = state_->components;
    const auto age = [&](ComponentRef component) { return components[component.index].creation_order; };
    std::erase_if(starting_, [&](ComponentRef component) { return !components.is_alive(component); });
    if (!std::ranges::is_sorted(starting_, {}, age)) {
        std::ranges::sort(starting_, {}, age);
    }
    HookQueue& queue = begin_hooks();
    for (const ComponentRef component : starting_) {
        // Most have opened as they were made.
        if (const ComponentRecord& record = components[component.index];
            !record.live || !record.in_scene || !components.is_active(record)) {
            add_activity_hooks(queue, component.index);
        }
    }
    for (const ComponentRef component : starting_) {
        queue.add(component.index, Hook::Start);
    }
    starting_.clear();
    queue.run();
}

void Lifecycle::update_activity(std::uint32_t root)
{
    EntityTable& entities = state_->entities;
    HookQueue& queue = begin_hooks();
    for (std::uint32_t slot = root; slot != 0;) {
        EntityRecord& entity = entities[slot];
        const bool active = entity.enabled && entities[entities.hierarchy.parent(slot)].active;
        if (active == entity.active) {
            slot = entities.hierarchy.next_outside(slot, root);
            continue;
        }
        entity.active = active;
        state_->components.for_each_of(slot, [&](std::uint32_t component) { add_activity_hooks(queue, component); });
        slot = entities.hierarchy.next(slot, root);
    }
    queue.run();
}

void Lifecycle::update_component_activity(std::uint32_t component)
{
    HookQueue& queue = begin_hooks();
    add_activity_hooks(queue, component);
    queue.run();
}

void Lifecycle::add_activity_hooks(HookQueue& queue, std::uint32_t component)
{
    ComponentTable& components = state_->components;
    components.refresh(component);
    if (components.is_active(components[component])) {
        queue.add_opening(component);
    } else {
        queue.add(component, Hook::OnDisable);
    }
}

bool Lifecycle::advance(std::uint32_t component, Hook hook)
{
    ComponentRecord& record = state_->components[component];
    record.queued = record.queued && hook != Hook::Start;
    if (record.switched_off && !closes_native_component(record, hook)) {
        return false;
    }
    if ((hook == Hook::Awake || hook == Hook::OnEnable) && state_->entities.scene(record.entity) == vacant) {
        // It opens in the start-up of the scene that it joins.
        queue_for_start_up(component);
        return false;
    }
    const bool active = state_->components.is_active(record);
    const bool opening = record.awake && !record.closing;
    bool due = false;
    switch (hook) {
    case Hook::Awake:
        due = !record.awake && active && !record.marked;
        record.awake = record.awake || due;
        break;
    case Hook::OnAddedToScene:
        due = opening && !record.in_scene && state_->entities.scene(record.entity) != vacant;
        record.in_scene = record.in_scene || due;
        break;
    case Hook::OnEnable:
        due = opening && !record.live && active;
        record.live = record.live || due;
        if (due && !record.started) {
            queue_for_start_up(component);
        }
        break;
    case Hook::Start:
        due = record.live && !record.started && active && !record.marked;
        record.started = record.started || due;
        break;
    case Hook::OnDisable:
        due = record.live && (!active || record.closing);
        record.live = record.live && !due;
        break;
    case Hook::OnRemovingFromScene:
        due = record.in_scene;
        record.in_scene = false;
        break;
    default:
        due = (hook == Hook::OnDestroy || hook == Hook::OnRestored) && record.awake;
        break;
    }
    state_->components.refresh(component);
    return due;
}

} // namespace creator::detail
