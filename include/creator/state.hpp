#pragma once

#include <creator/fields.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace creator {

/// Meets, by name and in a fixed order, all that decides a world's future. Each component type, system and resource
/// has one `visit_state` that shows it what it keeps. `World::hash` is such a visit.
class StateVisitor {
public:
    virtual ~StateVisitor() = default;

    /// False for the hash. State that is kept, but must not tell two runs apart, is visited only if this is true.
    [[nodiscard]] virtual bool wants_unhashed() const { return true; }
    /// What follows belongs to an entity, a component type, a system or a resource of this name.
    virtual void enter(std::string_view /*owner*/) {}

    /// Memory without padding or addresses.
    virtual void bytes(std::string_view name, std::span<std::byte> memory) = 0;
    virtual void text(std::string_view name, std::string& text) = 0;
    /// The default visits each plain part under the field's name.
    virtual void field(const FieldInfo& field, Value& value);

    template <class T>
        requires std::is_trivially_copyable_v<T>
    void value(std::string_view name, T& plain)
    {
        bytes(name, std::as_writable_bytes(std::span(&plain, 1)));
    }
    /// Its length, then its items.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void list(std::string_view name, std::vector<T>& items)
    {
        std::uint64_t count = items.size();
        value(name, count);
        items.resize(count);
        bytes(name, std::as_writable_bytes(std::span(items)));
    }
    /// For what follows from other state, and so is never written back.
    template <class T>
    void derived(std::string_view name, T copy)
    {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            std::string owned(copy);
            text(name, owned);
        } else {
            value(name, copy);
        }
    }
};

/// A resource with state of its own. The name orders it among the others.
template <class T>
concept HasState = requires(T resource, StateVisitor& visitor) {
    { T::state_name } -> std::convertible_to<std::string_view>;
    resource.visit_state(visitor);
};

} // namespace creator
