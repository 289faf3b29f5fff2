#include "assets/scenes/field_path.hpp"

#include <creator/document.hpp>

#include <algorithm>
#include <charconv>

namespace creator::assets {
namespace {

struct FieldStep {
    /// Null if the node has no such child.
    const DataNode* child = nullptr;
    /// The key under which one could be added. Empty if none could.
    std::string_view new_key;
    std::string_view rest;
};

FieldStep first_field_step(const DataNode& node, std::string_view path)
{
    const bool takes_keys = node.kind == DataNode::Kind::Map || node.kind == DataNode::Kind::Null;
    if (path.starts_with('[')) {
        const std::size_t end = path.find(']');
        if (end == std::string_view::npos) {
            return {};
        }
        const std::string_view key = path.substr(1, end - 1);
        const std::optional<std::size_t> position = read_position(key);
        const bool is_item = node.kind == DataNode::Kind::List && position && *position < node.children.size();
        const bool is_key = node.kind == DataNode::Kind::Map || (takes_keys && !position);
        return {is_item ? &node.children[*position] : node.find(key), is_key ? key : "", path.substr(end + 1)};
    }
    path.remove_prefix(path.starts_with('.') ? 1 : 0);
    // A key may hold dots itself.
    std::string_view key = path.substr(0, path.find('['));
    key = node.find(key) != nullptr ? key : key.substr(0, key.find('.'));
    return {key.empty() ? nullptr : node.find(key), takes_keys ? key : "", path.substr(key.size())};
}

bool store_within(DataNode& node, std::string_view path, const DataNode& value, std::size_t depth)
{
    if (path.empty()) {
        std::string key = std::move(node.key);
        node = value;
        node.key = std::move(key);
        return true;
    }
    const FieldStep step = first_field_step(node, path);
    if (step.child != nullptr) {
        return store_within(const_cast<DataNode&>(*step.child), step.rest, value, depth + 1);
    }
    DataNode added{
        .line = value.line, .column = value.column, .key = std::string(step.new_key), .trivia = value.trivia};
    if (step.new_key.empty() || depth >= limits::nesting || !store_within(added, step.rest, value, depth + 1)) {
        return false;
    }
    node.kind = DataNode::Kind::Map;
    node.children.push_back(std::move(added));
    return true;
}

} // namespace

const DataNode* node_at_field(const DataNode& node, std::string_view path)
{
    if (path.empty()) {
        return &node;
    }
    const FieldStep step = first_field_step(node, path);
    return step.child != nullptr ? node_at_field(*step.child, step.rest) : nullptr;
}

bool store_at_field(DataNode& node, std::string_view path, const DataNode& value)
{
    return store_within(node, path, value, 0);
}

bool lies_in_field(std::string_view path, std::string_view field)
{
    return path.starts_with(field) &&
           (path.size() == field.size() || path[field.size()] == '.' || path[field.size()] == '[');
}

std::optional<std::size_t> read_position(std::string_view digits)
{
    std::size_t position = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), position);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(position) : std::nullopt;
}

} // namespace creator::assets
