#pragma once

#include <creator/detail/board_memory.hpp>
#include <creator/diagnostics.hpp>
#include <creator/fields.hpp>
#include <creator/name.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

/// The type of a key or a port. The numbers are those of files and, but for Transform, those of `Value::index`.
/// A Transform plays as an Entity. A port of type None takes any type.
enum class ValueType : std::uint8_t { None, Bool, Int, Float, String, Vector2, Vector3, Vector4, Entity, Transform };

[[nodiscard]] std::string_view to_string(ValueType type);
/// Reads a literal as trees spell it: `true`, `3`, `2.5`, `1;0;2`. An entity gives its name. With None, the text
/// decides between Bool, Int, Float and String. Empty if the text does not fit.
[[nodiscard]] std::optional<Value> parse_literal(std::string_view text, ValueType type);
/// The inverse of `parse_literal`. An entity handle has no literal and gives `#index`.
[[nodiscard]] std::string to_literal(const Value& value);

/// An authored blackboard: the state in which each instance starts.
struct BlackboardDescription {
    struct Entry {
        std::string key;
        ValueType type = ValueType::None;
        /// For an Entity or a Transform, the entity's name.
        Value value;
        SourceLocation where;
    };

    std::string file;
    std::vector<Entry> entries;
};

/// A view of one agent's keys. It and the strings that it gives are valid during a node's call, or, taken from a
/// `TreeAgent`, until the world next steps.
///
/// Reading a missing key, or one of another type, warns once and gives zero. Writing makes the key or changes its
/// type. In a subtree, "@key" is the key of the root's blackboard.
class Blackboard {
public:
    /// Has no keys, and ignores writes.
    Blackboard() = default;

    [[nodiscard]] bool get_bool(Name key) const { return read<std::int32_t>(key, ValueType::Bool) != 0; }
    [[nodiscard]] std::int32_t get_int(Name key) const { return read<std::int32_t>(key, ValueType::Int); }
    [[nodiscard]] float get_float(Name key) const { return read<float>(key, ValueType::Float); }
    [[nodiscard]] Vec2 get_vector2(Name key) const { return read<Vec2>(key, ValueType::Vector2); }
    [[nodiscard]] Vec3 get_vector3(Name key) const { return read<Vec3>(key, ValueType::Vector3); }
    [[nodiscard]] Vec4 get_vector4(Name key) const { return read<Vec4>(key, ValueType::Vector4); }
    /// Also gives the name under which an entity was authored.
    [[nodiscard]] std::string_view get_string(Name key) const;
    /// An authored name is looked up whenever it has no living entity.
    [[nodiscard]] EntityRef get_entity(Name key) const;

    void set_bool(Name key, bool value) const { write(key, ValueType::Bool, std::int32_t{value ? 1 : 0}); }
    void set_int(Name key, std::int32_t value) const { write(key, ValueType::Int, value); }
    void set_float(Name key, float value) const { write(key, ValueType::Float, value); }
    void set_vector2(Name key, Vec2 value) const { write(key, ValueType::Vector2, value); }
    void set_vector3(Name key, Vec3 value) const { write(key, ValueType::Vector3, value); }
    void set_vector4(Name key, Vec4 value) const { write(key, ValueType::Vector4, value); }
    void set_string(Name key, std::string_view value) const;
    void set_entity(Name key, EntityRef value) const;

    [[nodiscard]] bool has(Name key) const { return type_of(key) != ValueType::None; }
    [[nodiscard]] ValueType type_of(Name key) const;
    /// Empty, with no warning, if the key is missing.
    [[nodiscard]] Value get(Name key) const;
    /// An empty value removes the key.
    void set(Name key, const Value& value) const;
    /// The keys that have a value: authored ones in their order, then the others.
    [[nodiscard]] std::vector<std::string> keys() const;

private:
    friend class ai::Board;
    friend struct detail::NodeBatch;
    friend struct detail::Waypoint;

    template <class T>
    [[nodiscard]] T read(Name key, ValueType type) const
    {
        if (const std::uint32_t* payload = cells_->find(*keys_, key.hash, static_cast<std::uint32_t>(type)))
            [[likely]] {
            return detail::load_payload<T>(payload);
        }
        return detail::load_payload<T>(read_slowly(key.text.data(), key.text.size(), type));
    }

    template <class T>
    void write(Name key, ValueType type, T value) const
    {
        if (std::uint32_t* payload = cells_->find(*keys_, key.hash, static_cast<std::uint32_t>(type))) [[likely]] {
            detail::store_payload(payload, value);
        } else {
            const T copy = value;
            write_slowly(key.text.data(), key.text.size(), type, &copy);
        }
    }

    // With a string_view, GCC would store the key on the stack before every access.
    [[nodiscard]] const std::uint32_t* read_slowly(const char* key, std::size_t size, ValueType type) const;
    void write_slowly(const char* key, std::size_t size, ValueType type, const void* value) const;

    const detail::BoardCells* cells_ = &detail::no_cells;
    const detail::KeyTable* keys_ = &detail::no_keys;
};

} // namespace creator
