#include "scene/entity_table.hpp"

#include <creator/detail/prefetch.hpp>

#include <algorithm>

namespace creator::detail {

EntityTable::EntityTable(WorldTables& tables, std::uint32_t capacity)
    : allocator(capacity),
      hierarchy(std::size_t{capacity} + 1),
      transforms(hierarchy, std::size_t{capacity} + 1),
      tables_(&tables),
      slots_(std::size_t{capacity} + 1)
{
    slots_.grow_to(1);
    set_slot(0, {vacant, vacant});
    tables.slots = slots_.data();
    tables.slot_count = 1;
}

EntityRef EntityTable::insert(const EntityTemplate& source, std::uint32_t parent, std::uint64_t creation_order)
{
    const auto [slot, generation] = allocator.allocate();
    if (slot >= records_.size()) {
        records_.resize(slot + 1);
        slots_.grow_to(slot + 1);
        transforms.grow_to(slot + 1);
        tables_->slot_count = slot + 1;
    }
    link({slot, generation}, parent, creation_order, source.enabled).persistent = source.persistent;
    const Transform& local = source.transform;
    transforms.set_local(slot, {local.position, unit_rotation(local.rotation), local.scale});
    names.insert(slot, source.name);
    tags.insert(slot, source.tag);
    layers.insert(slot, source.layer);
    return {slot, generation};
}

void EntityTable::set_slot(std::uint32_t slot, EntitySlot value)
{
    slots_[slot] = value;
    transforms.generation(slot) = value.generation;
}

EntityRecord& EntityTable::link(EntityRef entity, std::uint32_t parent, std::uint64_t creation_order, bool enabled)
{
    set_slot(entity.index, {entity.generation, slots_[parent].scene});
    EntityRecord& record = records_[entity.index];
    record.creation_order = creation_order;
    record.enabled = enabled;
    record.active = enabled && records_[parent].active;
    hierarchy.insert(entity.index, parent);
    return record;
}

// No table shrinks: readers of changes may still hold any slot that was ever in use.
void EntityTable::reset(const std::vector<std::uint32_t>& generations)
{
    allocator.reset(generations);
    tables_->slot_count = std::max(tables_->slot_count, allocator.end());
    const std::uint32_t end = tables_->slot_count;
    records_.assign(end, {});
    slots_.grow_to(end);
    transforms.grow_to(end);
    for (std::uint32_t slot = 1; slot < end; ++slot) {
        set_slot(slot, {vacant, vacant});
    }
    hierarchy.reset(end);
    names.clear();
    tags.clear();
    layers.clear();
}

EntityRecord& EntityTable::insert_at(std::uint32_t slot, std::uint32_t parent, std::uint64_t creation_order,
                                     bool enabled)
{
    return link({slot, allocator.occupy(slot)}, parent, creation_order, enabled);
}

void EntityTable::erase(std::span<const std::uint32_t> slots)
{
    // Each is in several lists, far apart in memory. Its own links are fetched first, and then its neighbours'.
    constexpr std::size_t lead = 4;
    for (std::size_t place = 0; place < slots.size(); ++place) {
        if (place + (2 * lead) < slots.size()) {
            const std::uint32_t later = slots[place + (2 * lead)];
            const std::uint32_t sooner = slots[place + lead];
            prefetch(records_[later].instance.get());
            prefetch_slot(later);
            prefetch(&hierarchy.links(hierarchy.links(sooner).previous));
            prefetch(&hierarchy.links(hierarchy.links(sooner).next));
            for (const LabelIndex* index : {&names, &tags, &layers}) {
                index->prefetch_neighbours(sooner);
            }
        }
        const std::uint32_t slot = slots[place];
        hierarchy.erase(slot);
        names.erase(slot);
        tags.erase(slot);
        layers.erase(slot);
        records_[slot] = {};
        set_slot(slot, {vacant, vacant});
        allocator.release(slot);
    }
}

} // namespace creator::detail
