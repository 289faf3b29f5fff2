#pragma once

// Not part of the API: the few tables that World's inline functions read.

#include <creator/handles.hpp>

#include <cstdint>
#include <typeinfo>
#include <vector>

namespace creator::detail {

struct WorldState;

/// A small number above 0 for a C++ type, the same in every world.
#ifdef __GNUC__
[[gnu::const]]
#endif
std::uint32_t object_key(const std::type_info& type) noexcept;

template <class T>
inline const std::uint32_t known_object_key = object_key(typeid(T));

/// Unlike a local static, this lets the compiler move look-ups out of loops. The key is 0 until `main` starts.
template <class T>
std::uint32_t object_key()
{
    return known_object_key<T> != 0 ? known_object_key<T> : object_key(typeid(T));
}

/// A slot without an entity has a generation that no handle has, and a scene that no handle has.
struct EntitySlot {
    std::uint32_t generation;
    std::uint32_t scene;

    [[nodiscard]] bool holds(EntityRef entity) const { return generation == entity.generation; }
    [[nodiscard]] bool holds(EntityHandle entity) const
    {
        return generation == entity.generation && scene == entity.scene;
    }
};

/// An entity's oldest object of one type. It repeats the entity's slot, so that a look-up reads one cache line.
struct ObjectSlot {
    EntitySlot owner{};
    void* object = nullptr;
};

struct WorldTables {
    const EntitySlot* slots = nullptr;
    std::uint32_t slot_count = 0;
    /// By component index: 1 while it ticks.
    const std::uint8_t* ticking = nullptr;
    /// By object key, then by entity index.
    std::vector<std::vector<ObjectSlot>> objects;

    template <class Handle>
    [[nodiscard]] bool is_alive(Handle entity) const
    {
        return entity.index < slot_count && slots[entity.index].holds(entity);
    }
    [[nodiscard]] bool is_ticking(ComponentRef component) const { return ticking[component.index] != 0; }

    template <class Handle>
    [[nodiscard]] void* find_object(std::uint32_t key, Handle entity) const
    {
        if (key >= objects.size() || entity.index >= objects[key].size()) {
            return nullptr;
        }
        const ObjectSlot& slot = objects[key][entity.index];
        return slot.owner.holds(entity) ? slot.object : nullptr;
    }
};

} // namespace creator::detail
