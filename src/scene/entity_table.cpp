#include "scene/entity_table.hpp"

namespace creator::detail {

EntityTable::EntityTable(WorldTables& tables, std::uint32_t capacity)
    : allocator(capacity),
      hierarchy(std::size_t{capacity} + 1),
      transforms(hierarchy, std::size_t{capacity} + 1),
      tables_(&tables),
      slots_(std::size_t{capacity} + 1)
{
    slots_.grow_to(1);
    slots_[0] = {vacant, vacant};
    tables.slots = slots_.data();
    tables.slot_count = 1;
}

EntityRef EntityTable::insert(const EntityTemplate& source, std::uint32_t parent, std::uint64_t creation_order)
{
    const auto [slot, generation] = allocator.allocate();
    if (slot >= records_.size()) {
        records_.resize(slot + 1);
        slots_.grow_to(slot + 1);
        tables_->slot_count = slot + 1;
    }
    slots_[slot] = {generation, slots_[parent].scene};

    EntityRecord& record = records_[slot];
    record.creation_order = creation_order;
    record.enabled = source.enabled;
    record.active = source.enabled && records_[parent].active;
    record.persistent = source.persistent;

    hierarchy.insert(slot, parent);
    transforms.insert(slot, source.transform);
    names.insert(slot, source.name, creation_order);
    tags.insert(slot, source.tag, creation_order);
    layers.insert(slot, source.layer, creation_order);
    return {slot, generation};
}

void EntityTable::erase(std::uint32_t slot)
{
    hierarchy.erase(slot);
    names.erase(slot);
    tags.erase(slot);
    layers.erase(slot);
    records_[slot] = {};
    slots_[slot] = {vacant, vacant};
    allocator.release(slot);
}

} // namespace creator::detail
