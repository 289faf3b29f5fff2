#pragma once

#include <creator/handles.hpp>
#include <creator/math.hpp>
#include <creator/name.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace creator {

/// An event is a plain record that names its type: `static constexpr Name event_name = "Damage";`
template <class T>
concept EventData = std::is_trivially_copyable_v<T> && alignof(T) <= 16 && requires {
    { T::event_name } -> std::convertible_to<Name>;
};

/// An event of any type, as a receiver sees it. The data is valid during the call.
struct Event {
    std::uint64_t type = 0;
    const void* data = nullptr;
    std::uint32_t size = 0;

    template <EventData T>
    [[nodiscard]] static Event of(const T& value)
    {
        return {Name(T::event_name).hash, &value, sizeof(T)};
    }

    /// Null if the event has another type.
    template <EventData T>
    [[nodiscard]] const T* as() const
    {
        return type == Name(T::event_name).hash && size == sizeof(T) ? static_cast<const T*>(data) : nullptr;
    }
};

/// What a script learns of a contact. `normal` points from the other entity to the receiver.
struct Collision {
    EntityRef other;
    Vec3 point{0.0F};
    Vec3 normal{0.0F};
    float impulse = 0.0F;
    /// The entities that have the two colliders, which may lie below those of their bodies.
    EntityRef other_collider = {};
    EntityRef own_collider = {};
};

/// Sent by physics, ours or a host's; it reaches the contact hook of the same name.
struct Contact {
    enum class Kind : std::uint8_t {
        TriggerEnter,
        TriggerStay,
        TriggerExit,
        CollisionEnter,
        CollisionStay,
        CollisionExit
    };
    static constexpr Name event_name = "Contact";

    Collision collision;
    Kind kind = Kind::CollisionEnter;
};

/// Calls a method on the scripts that have it. The name's text must outlive the delivery.
struct MethodCall {
    static constexpr Name event_name = "MethodCall";
    /// Ends the name of a method that takes the argument, as in "Move(Vector2)". The others take none.
    static constexpr std::string_view vector_suffix = "(Vector2)";

    Name method;
    Vec2 argument{0.0F};
};

} // namespace creator
