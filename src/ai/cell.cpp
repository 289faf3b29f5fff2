#include "ai/cell.hpp"

#include <stdexcept>
#include <type_traits>

namespace creator::ai {

Cell to_cell(const Value& value, StringPool& strings)
{
    const auto type = static_cast<ValueType>(value.index());
    return std::visit(
        [&]<class T>(const T& held) -> Cell {
            if constexpr (std::is_same_v<T, std::monostate>) {
                return Cell{};
            } else if constexpr (std::is_same_v<T, bool>) {
                return Cell::of(type, std::uint32_t{held ? 1U : 0U});
            } else if constexpr (std::is_same_v<T, std::string>) {
                return Cell::of(type, strings.intern(held));
            } else if constexpr (std::is_same_v<T, Parts> || (std::is_arithmetic_v<T> && sizeof(T) > 4)) {
                throw std::invalid_argument("a blackboard holds no lists, structs or numbers of 64 bits");
            } else {
                return Cell::of(type, held);
            }
        },
        value);
}

Cell authored_cell(const Value& value, ValueType type, StringPool& strings)
{
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) {
        return to_cell(value, strings);
    }
    const std::uint32_t id = strings.pin(*text);
    if (played_type(type) == ValueType::Entity) {
        return {static_cast<std::uint32_t>(ValueType::Entity), {0, 0, id, 0}};
    }
    return Cell::of(ValueType::String, id);
}

Value to_value(const Cell& cell, const StringPool& strings)
{
    switch (cell.type()) {
    case ValueType::Bool:
        return cell.payload[0] != 0;
    case ValueType::Int:
        return cell.as<std::int32_t>();
    case ValueType::Float:
        return cell.as<float>();
    case ValueType::String:
        return std::string(strings.text(cell.payload[0]));
    case ValueType::Vector2:
        return cell.as<Vec2>();
    case ValueType::Vector3:
        return cell.as<Vec3>();
    case ValueType::Vector4:
        return cell.as<Vec4>();
    case ValueType::Entity:
        return cell.as<EntityRef>();
    default:
        return {};
    }
}

} // namespace creator::ai
