#pragma once

#include "scene/world_state.hpp"

#include <creator/detail/prefetch.hpp>

#include <vector>

namespace creator::detail {

/// How many items ahead a pass over a snapshot fetches. It goes by age, and after churn slots are in no such order.
inline constexpr std::size_t snapshot_lead = 6;

/// Calls `visit(slot)` for each entity, parents first, having fetched its records and those of its components.
/// The visit must not add or erase an entity.
template <class Visit>
void walk_entities(const WorldState& state, const Visit& visit)
{
    const EntityTable& entities = state.entities;
    std::vector<std::uint32_t> slots;
    slots.reserve(entities.allocator.used());
    for (std::uint32_t slot = entities.hierarchy.next(0, 0); slot != 0; slot = entities.hierarchy.next(slot, 0)) {
        slots.push_back(slot);
    }
    for (std::size_t place = 0; place < slots.size(); ++place) {
        if (place + (3 * snapshot_lead) < slots.size()) {
            entities.prefetch_slot(slots[place + (3 * snapshot_lead)]);
            const EntityRecord& later = entities[slots[place + (2 * snapshot_lead)]];
            prefetch(later.instance.get());
            state.components.prefetch_record(later.first_component);
            state.components.prefetch_record(later.last_component);
            const EntityRecord& sooner = entities[slots[place + snapshot_lead]];
            state.components.prefetch_record(state.components[sooner.first_component].next);
            prefetch(sooner.instance ? sooner.instance->entities.data() : nullptr);
        }
        visit(slots[place]);
    }
}

} // namespace creator::detail
