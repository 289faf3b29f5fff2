// The part of StateReader that fits saved values to the fields that types have now.

#include "scene/snapshots/state_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace creator::detail {
namespace {

/// The alternative of `Value` with this number, from its bytes. Empty if they are not that.
template <std::size_t index = 1>
Value plain_value(std::size_t tag, Bytes bytes)
{
    using T = std::variant_alternative_t<index, Value>;
    if constexpr (std::is_same_v<T, Parts>) {
        return {};
    } else if (tag != index) {
        return plain_value<index + 1>(tag, bytes);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return std::string(chars_of(bytes));
    } else if constexpr (std::is_same_v<T, bool>) {
        return bytes.size() == 1 ? Value(bytes.front() != std::byte{0}) : Value();
    } else {
        T plain{};
        if (bytes.size() != sizeof plain) {
            return {};
        }
        std::memcpy(static_cast<void*>(&plain), bytes.data(), sizeof plain);
        return plain;
    }
}

/// A number as a `To`, unless that cannot hold it.
template <class To>
Value number_as(const Value& value)
{
    return std::visit(
        []<class From>(const From& held) -> Value {
            if constexpr (!std::is_arithmetic_v<From> || std::is_same_v<From, bool>) {
                return {};
            } else if constexpr (std::is_same_v<From, To>) {
                return held;
            } else if constexpr (std::is_floating_point_v<To>) {
                const bool fits = !(std::abs(static_cast<double>(held)) > std::numeric_limits<To>::max());
                return fits ? Value(static_cast<To>(held)) : Value();
            } else if constexpr (std::is_integral_v<From>) {
                return std::in_range<To>(held) ? Value(static_cast<To>(held)) : Value();
            } else {
                const bool is_whole = std::abs(held) < 0x1p62 && held == std::trunc(held);
                return is_whole ? number_as<To>(static_cast<std::int64_t>(held)) : Value();
            }
        },
        value);
}

/// A number may lie outside the range that files must keep to, since play may have taken it there. An enum's may not.
Value fitted(const DataType& type, Value value)
{
    switch (type.choices.empty() ? type.kind : FieldType::Any) {
    case FieldType::Int:
        return number_as<std::int32_t>(value);
    case FieldType::Long:
        return number_as<std::int64_t>(value);
    case FieldType::ULong:
        return number_as<std::uint64_t>(value);
    case FieldType::Float:
        return number_as<float>(value);
    case FieldType::Double:
        return number_as<double>(value);
    default:
        return type.kind == FieldType::Any || conform(type, value) ? value : Value();
    }
}

Value choice_value(const DataType& type, Bytes saved)
{
    std::int64_t number = 0;
    if (saved.size() < sizeof number) {
        return {};
    }
    std::memcpy(&number, saved.data(), sizeof number);
    const bool is_whole = type.kind == FieldType::Int || type.kind == FieldType::Long || type.kind == FieldType::ULong;
    return type.choices.empty() || !is_whole
               ? fitted(type, number)
               : from_text(type, chars_of(saved.subspan(sizeof number))).value_or(Value());
}

} // namespace

Value StateReader::read_field(const FieldInfo& field, int depth)
{
    std::optional<Bytes> saved = take(field.name);
    for (std::size_t former = 0; !saved && former < field.former_names.size(); ++former) {
        saved = take(field.former_names[former]);
    }
    return saved ? read_value(field.name, field.type, *saved, depth) : Value();
}

Value StateReader::read_value(std::string_view name, const DataType& type, Bytes saved, int depth)
{
    if (!require(!saved.empty() && depth <= deepest_saved_value, name) || saved.front() == std::byte{0}) {
        return {};
    }
    const auto tag = static_cast<ValueTag>(saved.front());
    const Bytes rest = saved.subspan(1);
    Value value;
    if (tag == ValueTag::Choice) {
        value = choice_value(type, rest);
    } else if (tag < ValueTag::List) {
        value = fitted(type, plain_value(static_cast<std::size_t>(tag), rest));
    } else if ((tag == ValueTag::List && type.kind == FieldType::List) ||
               (tag == ValueTag::Map && type.kind == FieldType::Map) ||
               (tag == ValueTag::Struct && type.kind == FieldType::Struct)) {
        inside(rest, [&] { value = rest.empty() ? Parts() : read_parts(name, type, depth + 1); });
    }
    if (std::holds_alternative<std::monostate>(value)) {
        lose(fmt::format("'{}' cannot hold its saved value any more", name));
    }
    return value;
}

Parts StateReader::read_parts(std::string_view name, const DataType& type, int depth)
{
    Parts parts;
    if (type.kind == FieldType::Struct) {
        make_room(type.members->size() * sizeof(Value));
        parts.items.reserve(type.members->size());
        for (const FieldInfo& member : *type.members) {
            parts.items.push_back(read_field(member, depth));
        }
        return parts;
    }
    while (const std::optional<Bytes> saved = take("")) {
        make_room(sizeof(Value));
        Value first = read_value(name, type.parts.at(0), *saved, depth);
        if (type.kind == FieldType::List) {
            parts.items.push_back(std::move(first));
            continue;
        }
        Value item = read_value(name, type.parts.at(1), take("").value_or(Bytes()), depth);
        if (!std::holds_alternative<std::monostate>(first)) {
            parts.items.emplace_back(Parts{{std::move(first), std::move(item)}});
        }
    }
    return parts;
}

} // namespace creator::detail
