#pragma once

#include "scene/hierarchy.hpp"
#include "scene/label_index.hpp"
#include "scene/slot_allocator.hpp"
#include "scene/transform_table.hpp"

#include <creator/detail/stable_array.hpp>
#include <creator/detail/world_tables.hpp>
#include <creator/prefab.hpp>

#include <memory>
#include <span>
#include <vector>

namespace creator::detail {

/// One instance of a prefab or scene. It keeps the records alive, and maps their references to its entities.
struct PrefabInstance {
    std::shared_ptr<const Prefab> prefab;
    std::vector<EntityRef> entities;
    /// While a snapshot is taken: its number there. Otherwise 0.
    mutable std::uint32_t saved_number = 0;
};

struct EntityRecord {
    std::uint64_t creation_order = 0;
    std::shared_ptr<const PrefabInstance> instance;
    std::uint32_t index_in_prefab = 0;
    std::uint32_t first_component = 0;
    std::uint32_t last_component = 0;
    /// During destruction: marked children that must close before it does.
    std::uint32_t open_children = 0;
    bool enabled = true;
    bool active = true;
    /// All that is below a marked entity is marked.
    bool marked = false;
    bool closed = false;
    /// Counts on top-level entities only.
    bool persistent = false;
};

/// Everything that is stored by entity slot.
class EntityTable {
public:
    EntityTable(WorldTables& tables, std::uint32_t capacity);

    /// There must be room. Takes the name, tag, layer, transform and flags from `source`, and the scene from `parent`.
    EntityRef insert(const EntityTemplate& source, std::uint32_t parent, std::uint64_t creation_order);
    /// Their children must be among them, and their components be gone.
    void erase(std::span<const std::uint32_t> slots);
    /// For a restore, once all components are gone: drops every entity, and takes these generations.
    void reset(const std::vector<std::uint32_t>& generations);
    /// Puts one back at the slot that it had. Its transform and labels must follow.
    EntityRecord& insert_at(std::uint32_t slot, std::uint32_t parent, std::uint64_t creation_order, bool enabled);

    /// Null for slot 0 and free slots.
    [[nodiscard]] EntityRef ref(std::uint32_t slot) const
    {
        return slots_[slot].generation == vacant ? EntityRef{} : EntityRef{slot, slots_[slot].generation};
    }
    /// `vacant` between scenes. Slot 0 has the open scene.
    [[nodiscard]] std::uint32_t& scene(std::uint32_t slot) const { return slots_[slot].scene; }
    /// Starts to fetch what is stored for a slot that has been used.
    [[gnu::always_inline]] void prefetch_slot(std::uint32_t slot) const
    {
        prefetch(&records_[slot], sizeof(EntityRecord));
        transforms.prefetch_local(slot);
        prefetch(&hierarchy.links(slot));
        prefetch(hierarchy.parents() + slot);
        prefetch(&slots_[slot]);
        names.prefetch_member(slot);
        tags.prefetch_member(slot);
        layers.prefetch_member(slot);
    }
    EntityRecord& operator[](std::uint32_t slot) { return records_[slot]; }
    const EntityRecord& operator[](std::uint32_t slot) const { return records_[slot]; }

    SlotAllocator allocator;
    Hierarchy hierarchy;
    TransformTable transforms;
    LabelIndex names{records_};
    LabelIndex tags{records_};
    LabelIndex layers{records_};

private:
    void set_slot(std::uint32_t slot, EntitySlot value);
    EntityRecord& link(EntityRef entity, std::uint32_t parent, std::uint64_t creation_order, bool enabled);

    WorldTables* tables_;
    StableArray<EntitySlot> slots_;
    std::vector<EntityRecord> records_{1};
};

} // namespace creator::detail
