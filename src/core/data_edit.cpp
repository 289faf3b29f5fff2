#include "core/data_trivia.hpp"

#include <creator/text.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace creator {
namespace {

void store_scalar(DataNode& node, std::string text, DataNode::Style style)
{
    DataNode scalar;
    scalar.kind = DataNode::Kind::Scalar;
    scalar.style = style;
    scalar.text = std::move(text);
    node.set(std::move(scalar));
}

template <class T>
bool already_means(const DataNode& node, T value)
{
    Diagnostics ignored;
    T held{};
    return DataReader({}, ignored).read(node, held) && held == value;
}

template <class Number>
void store_number(DataNode& node, Number value)
{
    if (!already_means(node, value)) {
        std::array<char, 32> digits{};
        const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        store_scalar(node, {digits.data(), end}, DataNode::Style::Plain);
    }
}

/// Whether a reader of YAML or JSON could take the text, unquoted, for a number, a flag or null.
bool looks_typed(std::string_view text)
{
    constexpr std::array<std::string_view, 9> words{"true", "false", "null", "yes", "no", "on", "off", "~", ""};
    double number = 0;
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    return std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr == digits.data() + digits.size() ||
           (text.size() <= std::string_view("false").size() && std::ranges::count(words, fold_case(text)) != 0);
}

template <class Vector>
void store_vector(DataNode& node, const Vector& value, std::string_view new_names)
{
    if (node.kind != DataNode::Kind::Map) {
        node.set(DataNode::map(DataNode::Style::Flow));
    }
    const std::string_view names = node.find("x") != nullptr ? "xyzw" : node.find("r") != nullptr ? "rgba" : new_names;
    for (int i = 0; i < Vector::length(); ++i) {
        node.entry(names.substr(i, 1)).set(value[i]);
    }
}

} // namespace

DataTrivia& edit_trivia(DataNode& node)
{
    if (node.trivia.use_count() != 1) {
        node.trivia = node.trivia ? std::make_shared<DataTrivia>(*node.trivia) : std::make_shared<DataTrivia>();
    }
    return const_cast<DataTrivia&>(*node.trivia);
}

const DataNode* DataNode::at(const DataPath& path) const
{
    const DataNode* node = this;
    for (const std::uint32_t index : path) {
        if (index >= node->children.size()) {
            return nullptr;
        }
        node = &node->children[index];
    }
    return node;
}

DataNode* DataNode::at(const DataPath& path)
{
    return const_cast<DataNode*>(static_cast<const DataNode&>(*this).at(path));
}

DataNode DataNode::map(Style style)
{
    return {.kind = Kind::Map, .style = style};
}

DataNode DataNode::list(Style style)
{
    return {.kind = Kind::List, .style = style};
}

DataNode& DataNode::entry(std::string_view name)
{
    if (DataNode* child = find(name)) {
        return *child;
    }
    DataNode child{.key = std::string(name)};
    if (kind != Kind::Map) {
        set(map());
    }
    return children.emplace_back(std::move(child));
}

DataNode& DataNode::append(DataNode item)
{
    // An empty list is spelt [] for want of another way, so its first item decides the style.
    if (kind != Kind::List || (children.empty() && item.kind == Kind::Map)) {
        set(list());
    }
    item.key.clear();
    return children.emplace_back(std::move(item));
}

bool DataNode::erase(std::string_view name)
{
    return kind == Kind::Map &&
           std::erase_if(children, [unwanted = std::string(name)](auto& child) { return child.key == unwanted; }) != 0;
}

void DataNode::set(bool value)
{
    if (!already_means(*this, value)) {
        // Controller files spell some flags as numbers.
        const bool numeric = text == "0" || text == "1";
        store_scalar(*this, numeric ? (value ? "1" : "0") : (value ? "true" : "false"), Style::Plain);
    }
}

void DataNode::set(std::int32_t value)
{
    store_number(*this, value);
}

void DataNode::set(std::uint32_t value)
{
    store_number(*this, value);
}

void DataNode::set(std::int64_t value)
{
    store_number(*this, value);
}

void DataNode::set(std::uint64_t value)
{
    store_number(*this, value);
}

void DataNode::set(float value)
{
    constexpr float largest = std::numeric_limits<float>::max();
    store_number(*this, std::isnan(value) ? 0.0F : std::clamp(value, -largest, largest));
}

void DataNode::set(std::string_view value)
{
    if (kind != Kind::Scalar || text != value) {
        store_scalar(*this, std::string(value), looks_typed(value) ? Style::Quoted : Style::Plain);
    }
}

void DataNode::set(const Vec2& value)
{
    store_vector(*this, value, "xyzw");
}

void DataNode::set(const Vec3& value)
{
    store_vector(*this, value, "xyzw");
}

void DataNode::set(const Vec4& value)
{
    store_vector(*this, value, "xyzw");
}

void DataNode::set(const Quat& value)
{
    set(Vec4(value.x, value.y, value.z, value.w));
}

void DataNode::set_color(const Vec4& value)
{
    store_vector(*this, value, "rgba");
}

void DataNode::set(DataNode value)
{
    kind = value.kind;
    style = value.style;
    saved_type = value.saved_type;
    text = std::move(value.text);
    children = std::move(value.children);
    if (trivia) {
        DataTrivia& own = edit_trivia(*this);
        own.value = value.trivia ? value.trivia->value : std::nullopt;
        own.tag = value.trivia ? value.trivia->tag : std::string();
    } else {
        trivia = std::move(value.trivia);
    }
}

bool DataNode::same_content(const DataNode& other) const
{
    return kind == other.kind && (kind != Kind::Scalar || text == other.text) &&
           std::ranges::equal(children, other.children, [&](const DataNode& ours, const DataNode& theirs) {
               return (kind != Kind::Map || ours.key == theirs.key) && ours.same_content(theirs);
           });
}

} // namespace creator
