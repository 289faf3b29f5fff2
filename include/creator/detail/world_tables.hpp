#pragma once

// Not part of the API: the few tables that World's inline functions read.

#include <creator/handles.hpp>

#include <cstdint>
#include <typeinfo>
#include <vector>

namespace creator::detail {

struct WorldState;

/// A small number for a C++ type, the same in every world.
std::uint32_t object_key(const std::type_info& type);

template <class T>
std::uint32_t object_key()
{
    static const std::uint32_t key = object_key(typeid(T));
    return key;
}

/// A slot without an entity has a generation that no handle has, and a scene that no handle has.
struct EntitySlot {
    std::uint32_t generation;
    std::uint32_t scene;
};

struct WorldTables {
    const EntitySlot* slots = nullptr;
    std::uint32_t slot_count = 0;
    /// By component index: 1 while it ticks.
    const std::uint8_t* ticking = nullptr;
    /// By object key, then by entity index.
    std::vector<std::vector<void*>> objects;

    [[nodiscard]] bool is_alive(EntityRef entity) const
    {
        return entity.index < slot_count && slots[entity.index].generation == entity.generation;
    }
    [[nodiscard]] bool is_alive(EntityHandle entity) const
    {
        return is_alive(EntityRef{entity.index, entity.generation}) && slots[entity.index].scene == entity.scene;
    }
    [[nodiscard]] bool is_ticking(ComponentRef component) const { return ticking[component.index] != 0; }
    [[nodiscard]] void* object_at(std::uint32_t key, std::uint32_t entity) const
    {
        return key < objects.size() && entity < objects[key].size() ? objects[key][entity] : nullptr;
    }
};

} // namespace creator::detail
