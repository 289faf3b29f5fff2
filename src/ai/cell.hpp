#pragma once

#include "ai/string_pool.hpp"

#include <creator/blackboard.hpp>

#include <array>
#include <cstdint>

namespace creator::ai {

/// A blackboard value as plain bytes. A string is its number in the pool. An entity is its handle, then the number
/// of the name that it was authored under, or 0. Unused words are zero.
struct Cell {
    std::uint32_t tag = 0;
    std::array<std::uint32_t, 4> payload{};

    template <class T>
    [[nodiscard]] static Cell of(ValueType type, const T& value)
    {
        Cell cell{static_cast<std::uint32_t>(type)};
        detail::store_payload(cell.payload.data(), value);
        return cell;
    }

    [[nodiscard]] ValueType type() const { return static_cast<ValueType>(tag); }
    [[nodiscard]] bool is_number() const { return type() == ValueType::Int || type() == ValueType::Float; }
    template <class T>
    [[nodiscard]] T as() const
    {
        return detail::load_payload<T>(payload.data());
    }
    [[nodiscard]] double number() const
    {
        return type() <= ValueType::Int ? static_cast<double>(as<std::int32_t>()) : as<float>();
    }
    /// The number of a string, or of an entity's name; else 0.
    [[nodiscard]] std::uint32_t string_id() const
    {
        return type() == ValueType::String ? payload[0] : type() == ValueType::Entity ? payload[2] : 0;
    }
    /// Without the handle that an entity's name last led to.
    [[nodiscard]] Cell unresolved() const
    {
        return type() == ValueType::Entity && payload[2] != 0 ? Cell{tag, {0, 0, payload[2], 0}} : *this;
    }

    friend bool operator==(const Cell&, const Cell&) = default;
};

/// The words that a value takes. None stands for any type.
[[nodiscard]] constexpr std::uint32_t payload_words(ValueType type)
{
    constexpr std::array<std::uint32_t, 10> words{4, 1, 1, 1, 1, 2, 3, 4, 3, 3};
    return words[static_cast<std::size_t>(type)];
}

/// A Transform plays as an Entity.
[[nodiscard]] constexpr ValueType played_type(ValueType type)
{
    return type == ValueType::Transform ? ValueType::Entity : type;
}

[[nodiscard]] Cell to_cell(const Value& value, StringPool& strings);
/// A value of a file, whose string is pinned. With `type` Entity, a string is an entity's name.
[[nodiscard]] Cell authored_cell(const Value& value, ValueType type, StringPool& strings);
/// An entity gives the handle that the cell holds.
[[nodiscard]] Value to_value(const Cell& cell, const StringPool& strings);

} // namespace creator::ai
