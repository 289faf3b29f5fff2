#pragma once

// Components that need others on their entity: C#'s [RequireComponent], and `TypeBuilder::require`.

#include <creator/component_type.hpp>

#include <span>
#include <vector>

namespace creator {

/// What an entity lacks for one of its components, or for a new one.
struct Shortfall {
    /// The types to add, each after those that it requires itself.
    std::vector<ComponentType*> missing;
    /// The names of requirements that no type of the world stands for, such as an abstract class.
    std::vector<std::string> unknown;
};

[[nodiscard]] Shortfall shortfall_of(const ComponentType& type, std::span<const ComponentType* const> present);
/// `World::add_component` adds what is missing first.
[[nodiscard]] Shortfall shortfall_of(const ComponentType& type, EntityRef entity);
/// Another component of the entity that would lack a requirement without this one. Null if there is none.
[[nodiscard]] ComponentRef required_by(const World& world, ComponentRef component);

} // namespace creator
