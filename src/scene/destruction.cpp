#include "scene/destruction.hpp"

#include "scene/world_state.hpp"

#include <creator/detail/prefetch.hpp>

#include <algorithm>
#include <functional>

namespace creator::detail {

void Destruction::mark_subtree(std::uint32_t root)
{
    EntityTable& entities = state_->entities;
    for (std::uint32_t slot = root; slot != 0;) {
        if (entities[slot].marked) {
            slot = entities.hierarchy.next_outside(slot, root);
            continue;
        }
        // Their links would be followed one after the other.
        prefetch(&entities.hierarchy.links(slot));
        state_->components.prefetch_record(entities[slot].last_component);
        entities[slot].marked = true;
        marked_entities_.push_back(slot);
        state_->components.for_each_of(slot, [this](std::uint32_t component) { mark_component(component); });
        slot = entities.hierarchy.next(slot, root);
    }
}

void Destruction::mark_component(std::uint32_t component)
{
    if (ComponentRecord& record = state_->components[component]; !record.marked) {
        record.marked = true;
        state_->components.refresh(component);
        marked_components_.push_back(component);
    }
}

void Destruction::run()
{
    while (!marked_entities_.empty() || !marked_components_.empty()) {
        const std::size_t first = closed_components_.size();
        order_marked_entities();
        // What is left was destroyed without its entity.
        std::erase_if(marked_components_, [this](std::uint32_t slot) { return state_->components[slot].closing; });
        std::ranges::sort(marked_components_, std::greater(),
                          [this](std::uint32_t slot) { return state_->components[slot].creation_order; });
        for (const std::uint32_t component : marked_components_) {
            close_component(component);
        }
        marked_components_.clear();
        stop_work(first);
        run_closing_hooks(first);
    }
    for (const std::uint32_t component : closed_components_) {
        state_->components.erase(component);
    }
    state_->entities.erase(closed_entities_);
    closed_components_.clear();
    closed_entities_.clear();
}

// Newest first, but a parent that is newer than its children waits for the last of them.
void Destruction::order_marked_entities()
{
    EntityTable& entities = state_->entities;
    const auto age = [&](std::uint32_t slot) { return entities[slot].creation_order; };
    const auto open_parent = [&](std::uint32_t slot) {
        const std::uint32_t parent = entities.hierarchy.parent(slot);
        return entities[parent].marked && !entities[parent].closed ? parent : 0;
    };
    if (!std::ranges::is_sorted(marked_entities_, {}, age)) {
        std::ranges::sort(marked_entities_, {}, age);
    }
    for (const std::uint32_t slot : marked_entities_) {
        if (const std::uint32_t parent = open_parent(slot)) {
            ++entities[parent].open_children;
        }
    }
    std::ranges::reverse(marked_entities_);
    for (const std::uint32_t turn : marked_entities_) {
        for (std::uint32_t slot = turn; slot != 0 && entities[slot].open_children == 0 && age(slot) >= age(turn);) {
            close_entity(slot);
            slot = open_parent(slot);
            entities[slot].open_children -= slot != 0 ? 1 : 0;
        }
    }
    marked_entities_.clear();
}

void Destruction::close_entity(std::uint32_t entity)
{
    EntityRecord& record = state_->entities[entity];
    record.closed = true;
    closed_entities_.push_back(entity);
    for (std::uint32_t slot = record.last_component; slot != 0; slot = state_->components[slot].previous) {
        close_component(slot);
    }
}

void Destruction::close_component(std::uint32_t component)
{
    if (ComponentRecord& record = state_->components[component]; !record.closing) {
        record.closing = true;
        closed_components_.push_back(component);
    }
}

void Destruction::stop_work(std::size_t first)
{
    stopping_.resize(state_->types.all().size());
    for (const std::uint32_t component : std::span(closed_components_).subspan(first)) {
        if (const ComponentRecord& record = state_->components[component]; record.awake) {
            stopping_[record.type->index()].push_back(record.instance);
        }
    }
    for (ComponentType* type : state_->types.in_execution_order()) {
        if (std::vector<std::uint32_t>& instances = stopping_[type->index()]; !instances.empty()) {
            type->stop(instances);
            instances.clear();
        }
    }
}

void Destruction::run_closing_hooks(std::size_t first)
{
    HookQueue& queue = state_->lifecycle.begin_hooks();
    for (const std::uint32_t component : std::span(closed_components_).subspan(first)) {
        queue.add(component, Hook::OnDisable);
        queue.add(component, Hook::OnRemovingFromScene);
        queue.add(component, Hook::OnDestroy);
    }
    queue.run();
}

} // namespace creator::detail
