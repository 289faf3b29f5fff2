#include "scene/component_table.hpp"

namespace creator::detail {

ComponentTable::ComponentTable(WorldTables& tables, EntityTable& entities, TypeRegistry& types, std::uint32_t capacity)
    : allocator(capacity), tables_(&tables), entities_(&entities), types_(&types), ticking_(std::size_t{capacity} + 1)
{
    ticking_.grow_to(1);
    tables.ticking = ticking_.data();
}

std::uint32_t ComponentTable::insert(std::uint32_t entity, std::uint64_t creation_order)
{
    const auto [slot, generation] = allocator.allocate();
    grow_to(slot + 1);
    link({slot, generation}, entity, creation_order);
    return slot;
}

void ComponentTable::reset(const std::vector<std::uint32_t>& generations)
{
    allocator.reset(generations);
    grow_to(allocator.end());
}

void ComponentTable::insert_at(std::uint32_t slot, std::uint32_t entity, std::uint64_t creation_order)
{
    link({slot, allocator.occupy(slot)}, entity, creation_order);
}

void ComponentTable::grow_to(std::uint32_t end)
{
    if (end > records_.size()) {
        records_.resize(end);
        ticking_.grow_to(end);
    }
}

void ComponentTable::link(ComponentRef component, std::uint32_t entity, std::uint64_t creation_order)
{
    const std::uint32_t slot = component.index;
    EntityRecord& owner = (*entities_)[entity];
    ComponentRecord& record = records_[slot];
    record.generation = component.generation;
    record.entity = entity;
    record.creation_order = creation_order;
    record.previous = owner.last_component;
    (owner.last_component != 0 ? records_[owner.last_component].next : owner.first_component) = slot;
    owner.last_component = slot;
}

void ComponentTable::bind(std::uint32_t slot, ComponentType& type, ComponentType::Instance instance)
{
    ComponentRecord& record = records_[slot];
    record.type = &type;
    record.instance = instance.id;
    record.object = instance.object;
    ++(*types_)[type].live_components;
    publish_object(record.entity, type);
}

void ComponentTable::erase(std::uint32_t slot)
{
    const ComponentRecord record = records_[slot];
    EntityRecord& owner = (*entities_)[record.entity];
    (record.previous != 0 ? records_[record.previous].next : owner.first_component) = record.next;
    (record.next != 0 ? records_[record.next].previous : owner.last_component) = record.previous;
    records_[slot] = {};
    ticking_[slot] = 0;
    allocator.release(slot);
    if (record.type != nullptr) {
        --(*types_)[*record.type].live_components;
        publish_object(record.entity, *record.type);
        record.type->release(record.instance);
    }
}

void ComponentTable::set_scene(std::uint32_t entity, std::uint32_t scene)
{
    entities_->scene(entity) = scene;
    for_each_of(entity, [&](std::uint32_t slot) {
        if (const ComponentType* type = records_[slot].type) {
            publish_object(entity, *type);
        }
    });
}

void ComponentTable::refresh(std::uint32_t slot)
{
    const ComponentRecord& record = records_[slot];
    ticking_[slot] = record.started && record.live && !record.marked && !record.switched_off && is_active(record);
}

std::uint32_t ComponentTable::find(std::uint32_t entity, const ComponentType& type) const
{
    std::uint32_t slot = (*entities_)[entity].first_component;
    while (slot != 0 && records_[slot].type != &type) {
        slot = records_[slot].next;
    }
    return slot;
}

void ComponentTable::publish_object(std::uint32_t entity, const ComponentType& type)
{
    const std::optional<std::uint32_t> key = (*types_)[type].object_key;
    if (!key) {
        return;
    }
    if (*key >= tables_->objects.size()) {
        tables_->objects.resize(*key + 1);
    }
    std::vector<ObjectSlot>& objects = tables_->objects[*key];
    if (entity >= objects.size()) {
        objects.resize(entity + 1);
    }
    objects[entity] = {tables_->slots[entity], records_[find(entity, type)].object};
}

} // namespace creator::detail
