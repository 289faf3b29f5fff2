#include "ai/literals.hpp"

#include <creator/tree_node.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace creator {
namespace {

template <class Number>
std::optional<Number> parse_number(std::string_view text)
{
    text = ai::trim(text);
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(static_cast<double>(value))) {
        return std::nullopt;
    }
    return value;
}

std::optional<bool> parse_truth(std::string_view text)
{
    if (text == "true" || text == "True" || text == "TRUE") {
        return true;
    }
    if (text == "false" || text == "False" || text == "FALSE") {
        return false;
    }
    return std::nullopt;
}

template <class Vector>
std::optional<Value> parse_vector(std::string_view text)
{
    const std::optional<std::vector<float>> parts = ai::parse_numbers(text);
    if (!parts || parts->size() != static_cast<std::size_t>(Vector::length())) {
        return std::nullopt;
    }
    Vector vector{};
    std::ranges::copy(*parts, &vector.x);
    return vector;
}

Value infer_literal(std::string_view text)
{
    if (const auto truth = parse_truth(text)) {
        return *truth;
    }
    if (const auto whole = parse_number<std::int32_t>(text)) {
        return *whole;
    }
    if (const auto real = parse_number<float>(text)) {
        return *real;
    }
    return std::string(text);
}

struct LiteralWriter {
    std::string operator()(std::monostate /*nothing*/) const { return {}; }
    std::string operator()(const Parts& /*parts*/) const { return {}; }
    std::string operator()(EntityRef entity) const { return entity ? fmt::format("#{}", entity.index) : ""; }
    std::string operator()(Vec2 v) const { return fmt::format("{};{}", v.x, v.y); }
    std::string operator()(Vec3 v) const { return fmt::format("{};{};{}", v.x, v.y, v.z); }
    std::string operator()(Vec4 v) const { return fmt::format("{};{};{};{}", v.x, v.y, v.z, v.w); }
    template <class T>
    std::string operator()(const T& value) const
    {
        return fmt::format("{}", value);
    }
};

} // namespace

std::string_view ai::trim(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<std::vector<float>> ai::parse_numbers(std::string_view text)
{
    const char separator = text.find(';') != std::string_view::npos ? ';' : ',';
    std::vector<float> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        const std::optional<float> number = parse_number<float>(text.substr(start, end - start));
        if (!number) {
            return std::nullopt;
        }
        numbers.push_back(*number);
        start = end + 1;
    }
    return numbers;
}

std::string_view ai::number_text(ValueType type, double number, NumberText& room)
{
    if (type == ValueType::Bool) {
        return number != 0 ? "true" : "false";
    }
    // Adding zero turns -0 into 0.
    const auto written = type == ValueType::Float
                             ? fmt::format_to_n(room.data(), room.size(), "{}", static_cast<float>(number))
                             : fmt::format_to_n(room.data(), room.size(), "{}", number + 0.0);
    return {room.data(), written.out};
}

std::string_view ai::literal_example(ValueType type)
{
    constexpr std::array<std::string_view, 10> examples{
        "a value", "true or false", "a whole number", "a number such as 2.5", "text",
        "x;y",     "x;y;z",         "x;y;z;w",        "an entity's name",     "an entity's name"};
    return examples.at(static_cast<std::size_t>(type));
}

std::string_view to_string(ValueType type)
{
    constexpr std::array<std::string_view, 10> names{"None",    "Bool",    "Int",     "Float",  "String",
                                                     "Vector2", "Vector3", "Vector4", "Entity", "Transform"};
    return names.at(static_cast<std::size_t>(type));
}

std::string_view to_string(NodeStatus status)
{
    constexpr std::array<std::string_view, 5> names{"Success", "Failure", "Aborted", "Running", "Skipped"};
    return names.at(static_cast<std::size_t>(status));
}

std::optional<Value> parse_literal(std::string_view text, ValueType type)
{
    switch (type) {
    case ValueType::None:
        return infer_literal(text);
    case ValueType::Bool:
        text = ai::trim(text);
        return text == "1" || text == "0" ? text == "1" : parse_truth(text);
    case ValueType::Int:
        return parse_number<std::int32_t>(text);
    case ValueType::Float:
        return parse_number<float>(text);
    case ValueType::Vector2:
        return parse_vector<Vec2>(text);
    case ValueType::Vector3:
        return parse_vector<Vec3>(text);
    case ValueType::Vector4:
        return parse_vector<Vec4>(text);
    default:
        return std::string(text);
    }
}

std::string to_literal(const Value& value)
{
    return std::visit(LiteralWriter{}, value);
}

} // namespace creator
