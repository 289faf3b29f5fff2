#include <creator/fields.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace creator {
namespace {

bool is_in_range(const DataType& type, double number)
{
    return !(number < type.least) && !(number > type.greatest);
}

template <class Whole>
bool conform_whole(const DataType& type, Value& value)
{
    const auto convert = [&](auto number) {
        value = static_cast<Whole>(number);
        return std::in_range<Whole>(number) && is_in_range(type, static_cast<double>(number));
    };
    return std::holds_alternative<std::int32_t>(value) ? convert(std::get<std::int32_t>(value))
           : std::holds_alternative<std::int64_t>(value)
               ? convert(std::get<std::int64_t>(value))
               : std::holds_alternative<std::uint64_t>(value) && convert(std::get<std::uint64_t>(value));
}

bool is_decimal(const DataType& type, std::string_view text)
{
    double number = 0;
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && std::abs(number) <= 0x1p96 &&
           is_in_range(type, number);
}

bool conform_part(const DataType& type, Value& part)
{
    return std::holds_alternative<std::monostate>(part) || conform(type, part);
}

bool conform_parts(const DataType& type, Value& value)
{
    if (!std::holds_alternative<Parts>(value)) {
        return false;
    }
    std::vector<Value>& parts = std::get<Parts>(value).items;
    if (type.kind == FieldType::Struct) {
        return parts.empty() || std::equal(parts.begin(), parts.end(), type.members->begin(), type.members->end(),
                                           [](Value& part, auto& field) { return conform_part(field.type, part); });
    }
    return std::ranges::all_of(parts, [&](Value& part) {
        if (type.kind == FieldType::List) {
            return conform_part(type.parts.at(0), part);
        }
        auto* entry = std::get_if<Parts>(&part);
        return entry != nullptr && entry->items.size() == 2 && conform(type.parts.at(0), entry->items[0]) &&
               conform_part(type.parts.at(1), entry->items[1]);
    });
}

} // namespace

bool Parts::operator==(const Parts& other) const = default;
bool DataType::operator==(const DataType& other) const = default;

std::span<const Value> parts_of(const Value& value)
{
    const auto* parts = std::get_if<Parts>(&value);
    return parts == nullptr ? std::span<const Value>() : parts->items;
}

Value default_value(const DataType& type)
{
    const double zero = std::max(type.least, std::min(0.0, type.greatest));
    switch (type.kind) {
    case FieldType::Any:
        break;
    case FieldType::Bool:
        return false;
    case FieldType::Int:
        return static_cast<std::int32_t>(zero);
    case FieldType::Long:
        return static_cast<std::int64_t>(zero);
    case FieldType::ULong:
        return static_cast<std::uint64_t>(zero);
    case FieldType::Float:
        return static_cast<float>(zero);
    case FieldType::Double:
        return zero;
    case FieldType::Decimal:
        return std::string("0");
    case FieldType::String:
    case FieldType::Asset:
        return std::string();
    case FieldType::Vector2:
        return Vec2(0.0F);
    case FieldType::Vector3:
        return Vec3(0.0F);
    case FieldType::Vector4:
    case FieldType::Color:
        return Vec4(0.0F);
    case FieldType::Quaternion:
        return Vec4(0.0F, 0.0F, 0.0F, 1.0F);
    case FieldType::Entity:
    case FieldType::Component:
        return EntityRef{};
    case FieldType::Struct:
        return Parts{std::vector<Value>(type.members->size())};
    case FieldType::List:
    case FieldType::Map:
        return Parts{};
    }
    return {};
}

bool conform(const DataType& type, Value& value)
{
    switch (type.kind) {
    case FieldType::Int:
        return conform_whole<std::int32_t>(type, value);
    case FieldType::Long:
        return conform_whole<std::int64_t>(type, value);
    case FieldType::ULong:
        return conform_whole<std::uint64_t>(type, value);
    case FieldType::Float:
        return std::holds_alternative<float>(value) && is_in_range(type, std::get<float>(value));
    case FieldType::Double:
        return std::holds_alternative<double>(value) && is_in_range(type, std::get<double>(value));
    case FieldType::Decimal:
        return std::holds_alternative<std::string>(value) && is_decimal(type, std::get<std::string>(value));
    case FieldType::Quaternion:
    case FieldType::Color:
        return std::holds_alternative<Vec4>(value);
    case FieldType::Component:
        return std::holds_alternative<EntityRef>(value);
    case FieldType::Asset:
        return std::holds_alternative<std::string>(value);
    default:
        return type.has_parts() ? conform_parts(type, value) : value.index() == static_cast<std::size_t>(type.kind);
    }
}

Value replace_entities(const Value& value, const std::function<Value(EntityRef)>& replacement)
{
    if (const auto* entity = std::get_if<EntityRef>(&value)) {
        return replacement(*entity);
    }
    if (parts_of(value).empty()) {
        return value;
    }
    Parts copy;
    copy.items.reserve(parts_of(value).size());
    for (const Value& part : parts_of(value)) {
        copy.items.push_back(replace_entities(part, replacement));
    }
    return copy;
}

const FieldInfo* find_field(std::span<const FieldInfo> fields, std::string_view path)
{
    const FieldInfo* outer = nullptr;
    for (const FieldInfo& field : fields) {
        if (path == field.name) {
            return &field;
        }
        if (field.type.has_parts() && path.starts_with(field.name) &&
            (path[field.name.size()] == '.' || path[field.name.size()] == '[')) {
            outer = &field;
        }
    }
    return outer;
}

ValuePart find_part(const DataType& type, Value& value, std::string_view rest)
{
    auto* parts = std::get_if<Parts>(&value);
    if (rest.empty()) {
        return {&type, &value};
    }
    if (parts == nullptr || parts->items.empty() || rest.front() != (type.kind == FieldType::Struct ? '.' : '[')) {
        return {};
    }
    rest.remove_prefix(1);
    if (type.kind == FieldType::Struct) {
        const FieldInfo* field = find_field(*type.members, rest);
        return field == nullptr ? ValuePart()
                                : find_part(field->type, parts->items.at(field - type.members->data()),
                                            rest.substr(field->name.size()));
    }
    for (std::size_t i = 0; i < parts->items.size(); ++i) {
        const bool is_map = type.kind == FieldType::Map;
        Value& part = parts->items[i];
        const std::string step = (is_map ? to_text(type.parts[0], parts_of(part)[0]) : std::to_string(i)) + ']';
        if (rest.starts_with(step)) {
            return find_part(type.parts.back(), is_map ? std::get<Parts>(part).items[1] : part,
                             rest.substr(step.size()));
        }
    }
    return {};
}

} // namespace creator
