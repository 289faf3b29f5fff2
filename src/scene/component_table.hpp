#pragma once

#include "scene/entity_table.hpp"
#include "scene/slot_allocator.hpp"
#include "scene/type_registry.hpp"

#include <creator/detail/stable_array.hpp>

#include <vector>

namespace creator::detail {

struct ComponentRecord {
    std::uint32_t generation = vacant;
    std::uint32_t entity = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    std::uint64_t creation_order = 0;
    /// Null while the component is only data.
    ComponentType* type = nullptr;
    const ComponentTemplate* source = nullptr;
    void* object = nullptr;
    std::uint32_t instance = 0;

    bool enabled : 1 = true;
    bool marked : 1 = false;
    bool switched_off : 1 = false;
    /// It is listed for the next start-up.
    bool queued : 1 = false;
    /// Its closing hooks have begun.
    bool closing : 1 = false;
    // Which hooks it has had: Awake, OnAddedToScene and OnEnable without their opposites, and Start.
    bool awake : 1 = false;
    bool in_scene : 1 = false;
    bool live : 1 = false;
    bool started : 1 = false;
};

/// Everything that is stored by component slot, and each entity's list of components.
class ComponentTable {
public:
    ComponentTable(WorldTables& tables, EntityTable& entities, TypeRegistry& types, std::uint32_t capacity);

    /// Adds a component without a type. There must be room.
    std::uint32_t insert(std::uint32_t entity, std::uint64_t creation_order);
    /// For a restore, once all are erased: takes these generations, and then components at the slots that they had.
    void reset(const std::vector<std::uint32_t>& generations);
    void insert_at(std::uint32_t slot, std::uint32_t entity, std::uint64_t creation_order);
    void bind(std::uint32_t slot, ComponentType& type, ComponentType::Instance instance);
    /// Releases its instance too.
    void erase(std::uint32_t slot);
    /// Moves an entity, with its components, to a scene or to `vacant`.
    void set_scene(std::uint32_t entity, std::uint32_t scene);
    /// Call after changing anything that decides whether it ticks.
    void refresh(std::uint32_t slot);

    [[nodiscard]] bool is_alive(ComponentRef component) const
    {
        return component.index < records_.size() && records_[component.index].generation == component.generation;
    }
    [[nodiscard]] bool is_active(const ComponentRecord& record) const
    {
        return record.enabled && (*entities_)[record.entity].active;
    }
    /// Null for slot 0 and free slots.
    [[nodiscard]] ComponentRef ref(std::uint32_t slot) const
    {
        return records_[slot].generation == vacant ? ComponentRef{} : ComponentRef{slot, records_[slot].generation};
    }
    /// The entity's oldest component of a type, or 0.
    [[nodiscard]] std::uint32_t find(std::uint32_t entity, const ComponentType& type) const;
    /// Any number will do.
    [[gnu::always_inline]] void prefetch_record(std::uint32_t slot) const
    {
        prefetch(&records_[slot < records_.size() ? slot : 0], sizeof(ComponentRecord));
    }
    /// All that `insert_at` and `bind` write by slot.
    [[gnu::always_inline]] void prefetch_place(std::uint32_t slot, std::uint32_t entity,
                                               const ComponentType* type) const
    {
        prefetch_record(slot);
        prefetch(&allocator.generations()[slot]);
        prefetch(&ticking_[slot]);
        const std::uint32_t key = type != nullptr ? (*types_)[*type].object_key.value_or(0) : 0;
        if (key < tables_->objects.size() && entity < tables_->objects[key].size()) {
            prefetch(&tables_->objects[key][entity]);
        }
    }
    /// The reference lasts until the next insertion, so not across a hook.
    ComponentRecord& operator[](std::uint32_t slot) { return records_[slot]; }
    const ComponentRecord& operator[](std::uint32_t slot) const { return records_[slot]; }

    /// Calls `visit(slot)` for an entity's components, oldest first.
    template <class Visit>
    void for_each_of(std::uint32_t entity, const Visit& visit) const
    {
        for (std::uint32_t slot = (*entities_)[entity].first_component; slot != 0; slot = records_[slot].next) {
            visit(slot);
        }
    }

    SlotAllocator allocator;

private:
    void grow_to(std::uint32_t end);
    void link(ComponentRef component, std::uint32_t entity, std::uint64_t creation_order);
    void publish_object(std::uint32_t entity, const ComponentType& type);

    WorldTables* tables_;
    EntityTable* entities_;
    TypeRegistry* types_;
    StableArray<std::uint8_t> ticking_;
    std::vector<ComponentRecord> records_{1};
};

} // namespace creator::detail
