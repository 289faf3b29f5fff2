#include "core/described_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

namespace creator {
namespace {

const DataNode* find_by_path(const DataNode& map, std::string_view path)
{
    if (const DataNode* whole = map.find(path)) {
        return whole;
    }
    const std::size_t dot = path.find('.');
    const DataNode* inner = dot == std::string_view::npos ? nullptr : map.find(path.substr(0, dot));
    return inner == nullptr ? nullptr : find_by_path(*inner, path.substr(dot + 1));
}

DataNode& entry_by_path(DataNode& map, std::string_view path)
{
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos || map.find(path) != nullptr) {
        return map.entry(path);
    }
    return entry_by_path(map.entry(path.substr(0, dot)), path.substr(dot + 1));
}

DataNode plain_scalar(std::string text)
{
    return {.kind = DataNode::Kind::Scalar, .text = std::move(text)};
}

bool is_whole(const DataType& type)
{
    return type.kind == FieldType::Int || type.kind == FieldType::Long || type.kind == FieldType::ULong;
}

Value read_whole_number(const DataNode& node)
{
    Diagnostics ignored;
    const DataReader reader({}, ignored);
    std::int64_t number = 0;
    std::uint64_t large = 0;
    return reader.read(node, number) ? Value(number) : reader.read(node, large) ? Value(large) : Value();
}

/// Those of flags may be several, with commas, bars or spaces between them.
Value read_choices(std::string_view text, const DataType& type)
{
    const std::string_view separators = type.is_flags ? ",| " : "";
    std::optional<std::int64_t> bits;
    for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        const auto choice = std::ranges::find(type.choices, text.substr(start, end - start), &Choice::name);
        if (choice == type.choices.end()) {
            return {};
        }
        bits = bits.value_or(0) | choice->value;
        start = end;
    }
    return !bits ? Value() : type.kind == FieldType::ULong ? Value(static_cast<std::uint64_t>(*bits)) : Value(*bits);
}

/// Empty if the choices do not add up to the number.
std::string names_of(std::int64_t bits, const DataType& type)
{
    if (const auto exact = std::ranges::find(type.choices, bits, &Choice::value); exact != type.choices.end()) {
        return exact->name;
    }
    std::string names;
    std::int64_t left = bits;
    for (const Choice& choice : type.choices) {
        if (type.is_flags && (choice.value & ~bits) == 0 && (choice.value & left) != 0) {
            names += (names.empty() ? "" : ", ") + choice.name;
            left &= ~choice.value;
        }
    }
    return left == 0 ? names : "";
}

Value read_double(std::string_view text)
{
    double number = 0;
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? Value(number) : Value();
}

template <class Whole>
std::string whole_numbers_of(const DataType& type)
{
    using Limits = std::numeric_limits<Whole>;
    return fmt::format("a whole number from {} to {}",
                       type.least > static_cast<double>(Limits::min()) ? static_cast<Whole>(type.least) : Limits::min(),
                       type.greatest < static_cast<double>(Limits::max()) ? static_cast<Whole>(type.greatest)
                                                                          : Limits::max());
}

std::string expected_for(const DataType& type)
{
    std::string names;
    for (const Choice& choice : type.choices) {
        names += (!names.empty() ? ", " : type.is_flags ? "any of " : "one of ") + choice.name;
    }
    const bool has_range = type.least != DataType().least || type.greatest != DataType().greatest;
    return !names.empty()                  ? names
           : type.kind == FieldType::Int   ? whole_numbers_of<std::int32_t>(type)
           : type.kind == FieldType::Long  ? whole_numbers_of<std::int64_t>(type)
           : type.kind == FieldType::ULong ? whole_numbers_of<std::uint64_t>(type)
           : has_range                     ? fmt::format("a number from {:g} to {:g}", type.least, type.greatest)
                                           : "a number such as 1.5";
}

bool write_plain_value(DataNode& node, const DataType& type, Value value)
{
    const bool is_id = type.kind == FieldType::Entity || type.kind == FieldType::Component;
    if (!conform(is_id ? FieldType::ULong : type, value)) {
        return false;
    }
    if (type.kind == FieldType::Color) {
        node.set_color(std::get<Vec4>(value));
    } else if (type.kind == FieldType::Double || type.kind == FieldType::Decimal ||
               (is_whole(type) && !type.choices.empty() && read_whole_number(node) == Value())) {
        if (from_text(type, node.text) != value) {
            node.set(plain_scalar(to_text(type, value)));
        }
    } else {
        std::visit(
            [&]<class T>(const T& held) {
                if constexpr (requires { node.set(held); } && !std::is_same_v<T, double>) {
                    node.set(held);
                }
            },
            value);
    }
    return true;
}

bool is_left_alone(const Value& part, const Value& before)
{
    return part == Value() || part == before;
}

/// A struct on one line reads best while it is small and flat.
DataNode::Style style_for(const DataType& type)
{
    const bool is_flat =
        type.kind == FieldType::Struct
            ? type.members->size() <= 4 && std::ranges::none_of(*type.members, &DataType::has_parts, &FieldInfo::type)
            : !type.parts.back().has_parts();
    return is_flat ? DataNode::Style::Flow : DataNode::Style::Plain;
}

bool write_struct(DataNode& node, const DataType& type, std::span<const Value> members, std::span<const Value> before)
{
    if (members.empty() || node.kind != DataNode::Kind::Map) {
        node.set(members.empty() ? DataNode() : DataNode::map(style_for(type)));
    }
    bool fits = members.empty() || members.size() == type.members->size();
    for (std::size_t i = 0; fits && i < members.size(); ++i) {
        const Value& old = i < before.size() ? before[i] : Value();
        const FieldInfo& field = (*type.members)[i];
        fits = is_left_alone(members[i], old) || write_value(field_node(node, field), field.type, members[i], old);
    }
    return fits;
}

bool write_list(DataNode& node, const DataType& type, std::span<const Value> items, std::span<const Value> before)
{
    if (node.kind != DataNode::Kind::List || node.children.empty()) {
        node.set(DataNode::list(style_for(type)));
    }
    // Otherwise the items come from an initializer, and none of them is in the file.
    before = before.first(node.children.size() == before.size() ? before.size() : 0);
    std::vector<DataNode> nodes = std::exchange(node.children, std::vector<DataNode>(items.size()));
    const auto stays = [&](std::size_t i) { return i < items.size() && i < before.size() && items[i] == before[i]; };
    // An item that only moves takes its node along, with its comments and the keys that nothing reads.
    std::vector<bool> is_taken(nodes.size());
    std::vector<bool> is_written(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        for (std::size_t from = stays(i) ? i : 0; from < before.size() && !is_written[i]; ++from) {
            if (!is_taken[from] && items[i] == before[from] && (from == i || !stays(from))) {
                node.children[i] = std::move(nodes[from]);
                is_taken[from] = is_written[i] = true;
            }
        }
    }
    bool fits = true;
    for (std::size_t i = 0; fits && i < items.size(); ++i) {
        const bool is_edited = !is_written[i] && i < nodes.size() && !is_taken[i];
        if (is_edited) {
            node.children[i] = std::move(nodes[i]);
        }
        fits = is_written[i] || items[i] == Value() ||
               write_value(node.children[i], type.parts[0], items[i],
                           is_edited && i < before.size() ? before[i] : Value());
    }
    return fits;
}

bool write_map(DataNode& node, const DataType& type, std::span<const Value> entries, std::span<const Value> before)
{
    if (node.kind != DataNode::Kind::Map || node.children.empty()) {
        node.set(DataNode::map(style_for(type)));
    }
    std::map<std::string, DataNode> nodes;
    std::vector<DataNode> unread;
    for (DataNode& child : std::exchange(node.children, {})) {
        if (const std::optional<Value> key = from_text(type.parts[0], child.key)) {
            nodes.try_emplace(to_text(type.parts[0], *key), std::move(child));
        } else {
            unread.push_back(std::move(child));
        }
    }
    bool fits = std::ranges::all_of(entries, [](const Value& entry) { return parts_of(entry).size() == 2; });
    for (std::size_t i = 0; fits && i < entries.size(); ++i) {
        const std::span<const Value> entry = parts_of(entries[i]);
        const std::string key = to_text(type.parts[0], entry[0]);
        const auto known = nodes.extract(key);
        const auto earlier = std::ranges::find(before, entry[0], [](const Value& each) { return parts_of(each)[0]; });
        const Value& old = known && earlier != before.end() ? parts_of(*earlier)[1] : Value();
        DataNode& child = node.children.emplace_back(known ? std::move(known.mapped()) : DataNode{.key = key});
        fits = is_left_alone(entry[1], old) || write_value(child, type.parts[1], entry[1], old);
    }
    node.children.insert(node.children.end(), unread.begin(), unread.end());
    return fits;
}

} // namespace

const DataNode* find_field_node(const DataNode& map, const FieldInfo& field)
{
    const DataNode* node = find_by_path(map, field.name);
    for (auto former = field.former_names.begin(); node == nullptr && former != field.former_names.end(); ++former) {
        node = map.find(*former);
    }
    return node;
}

DataNode& field_node(DataNode& map, const FieldInfo& field)
{
    if (const DataNode* node = find_field_node(map, field); node != nullptr && node != find_by_path(map, field.name)) {
        map.find(node->key)->key = field.name;
    }
    return entry_by_path(map, field.name);
}

Value read_plain_value(const DataReader& reader, const DataNode& node, const DataType& type)
{
    Value value;
    if (type.is_flags && node.kind == DataNode::Kind::List) {
        std::string names;
        for (const DataNode& item : node.children) {
            if (read_choices(item.text, type) == Value()) {
                reader.refuse(item, expected_for(type));
                return {};
            }
            names += item.text + ',';
        }
        value = names.empty() ? Value(std::int64_t{0}) : read_choices(names, type);
    } else if (is_whole(type)) {
        value = type.choices.empty() ? Value() : read_choices(node.text, type);
        value = value == Value() ? read_whole_number(node) : value;
    } else if (type.kind == FieldType::Double) {
        value = read_double(node.text);
    } else {
        // A colour that is written without its alpha is not meant to be unseen.
        value = type.kind == FieldType::Color ? Value(Vec4(0, 0, 0, 1)) : default_value(type);
        const auto read = [&](auto& held) {
            if constexpr (requires { reader.read(node, held); }) {
                return reader.read(node, held);
            }
            return false;
        };
        if (!std::visit(read, value)) {
            return {};
        }
    }
    if (!conform(type, value)) {
        reader.refuse(node, expected_for(type));
        return {};
    }
    return value;
}

bool write_value(DataNode& node, const DataType& type, const Value& value, const Value& before)
{
    if (!type.has_parts()) {
        return write_plain_value(node, type, value);
    }
    const auto write = type.kind == FieldType::Struct ? write_struct
                       : type.kind == FieldType::List ? write_list
                                                      : write_map;
    return std::holds_alternative<Parts>(value) && write(node, type, parts_of(value), parts_of(before));
}

FieldType saved_type_of(const DataType& type)
{
    switch (type.kind) {
    case FieldType::Long:
    case FieldType::ULong:
    case FieldType::Double:
    case FieldType::Decimal:
    case FieldType::Asset:
        return FieldType::String;
    case FieldType::Component:
        return FieldType::Entity;
    default:
        return type.kind;
    }
}

std::string to_text(const DataType& type, const Value& value)
{
    return std::visit(
        [&]<class T>(const T& held) {
            std::string names;
            if constexpr (std::is_integral_v<T>) {
                names = names_of(static_cast<std::int64_t>(held), type);
            }
            if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
                return names.empty() ? fmt::format("{}", held) : names;
            }
            return names;
        },
        value);
}

std::optional<Value> from_text(const DataType& type, std::string_view text)
{
    Diagnostics ignored;
    Value value = read_plain_value({{}, ignored}, plain_scalar(std::string(text)), type);
    return value == Value() ? std::nullopt : std::optional(std::move(value));
}

} // namespace creator
