#pragma once

#include <cstdint>

namespace creator {

/// An entity anywhere in one world. It dies at destruction alone, so it survives a scene switch with its entity.
/// The default value is null. Converting to bool tests for null; `World::is_alive` tests for life.
struct EntityRef {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr bool operator==(EntityRef, EntityRef) = default;
};

/// An entity in one scene. Scene ids are never reused in a process, so it resolves in no other scene or world.
struct EntityHandle {
    std::uint32_t scene = 0;
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr bool operator==(EntityHandle, EntityHandle) = default;
};

/// A component of any type in one world.
struct ComponentRef {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr bool operator==(ComponentRef, ComponentRef) = default;
};

} // namespace creator
