#include "assets/text/tree_builder.hpp"

#include "assets/text/places.hpp"
#include "assets/text/syntax.hpp"
#include "core/data_trivia.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace creator::assets {

bool TreeBuilder::expects_key() const
{
    return depth_ != 0 && frames_[depth_ - 1].node->kind == DataNode::Kind::Map && !frames_[depth_ - 1].awaits_value;
}

bool TreeBuilder::in_flow() const
{
    return depth_ != 0 && frames_[depth_ - 1].node->style == DataNode::Style::Flow;
}

DataNode& TreeBuilder::add_item(TextPlace place)
{
    std::vector<DataNode>& items = frames_[depth_ - 1].items;
    if (items.size() == limits::items) {
        fail(place, fmt::format("a list or map is over the limit of {} items", limits::items), "split the asset");
    }
    if (++values_ > limits::values) {
        fail(place, fmt::format("the file is over the limit of {} values", limits::values), "split the asset");
    }
    return items.emplace_back();
}

void TreeBuilder::give_lines_to(DataNode& node)
{
    if (!waiting_lines_.empty()) {
        std::ranges::move(waiting_lines_, std::back_inserter(edit_trivia(node).above));
        waiting_lines_.clear();
    }
}

DataNode& TreeBuilder::key(std::string text, TextPlace place)
{
    DataNode& node = add_item(place);
    node.key = std::move(text);
    if (const bool ascii = std::ranges::none_of(node.key, is_continuation_byte);
        !ascii && !find_lookalike(node.key).empty()) {
        warn(place, fmt::format("the key '{}' holds {}", node.key, find_lookalike(node.key)),
             "type the plain ASCII sign instead");
    }
    frames_[depth_ - 1].awaits_value = true;
    give_lines_to(node);
    return node;
}

DataNode& TreeBuilder::value(DataNode::Kind kind, TextPlace place)
{
    const bool keyed = depth_ != 0 && std::exchange(frames_[depth_ - 1].awaits_value, false);
    DataNode& node = depth_ == 0 ? root_ : keyed ? frames_[depth_ - 1].items.back() : add_item(place);
    node.kind = kind;
    node.line = place.line;
    node.column = place.column;
    // Lines between a key and its list or map belong to the first item.
    if (!keyed || kind == DataNode::Kind::Scalar || kind == DataNode::Kind::Null) {
        give_lines_to(node);
    }
    return node;
}

void TreeBuilder::require_depth(std::size_t levels, TextPlace place) const
{
    if (levels > limits::nesting) {
        fail(place, fmt::format("lists and maps are nested deeper than the limit of {} levels", limits::nesting),
             "flatten the structure");
    }
}

DataNode& TreeBuilder::open(DataNode::Kind kind, DataNode::Style style, TextPlace place)
{
    require_depth(depth_ + 1, place);
    DataNode& node = value(kind, place);
    node.style = style;
    if (depth_ == frames_.size()) {
        frames_.emplace_back();
    }
    frames_[depth_++].node = &node;
    return node;
}

DataNode& TreeBuilder::close()
{
    Frame& frame = frames_[--depth_];
    frame.node->children.assign(std::move_iterator(frame.items.begin()), std::move_iterator(frame.items.end()));
    frame.items.clear();
    if (frame.node->kind == DataNode::Kind::Map) {
        warn_of_repeated_keys(*frame.node);
    }
    return *frame.node;
}

void TreeBuilder::warn_of_repeated_keys(const DataNode& map)
{
    key_hashes_.clear();
    for (const DataNode& child : map.children) {
        key_hashes_.emplace_back(std::hash<std::string>()(child.key), &child);
    }
    std::sort(key_hashes_.begin(), key_hashes_.end());
    for (std::size_t i = 1; i < key_hashes_.size(); ++i) {
        const DataNode& repeat = *key_hashes_[i].second;
        if (key_hashes_[i].first == key_hashes_[i - 1].first && repeat.key == key_hashes_[i - 1].second->key) {
            warn({repeat.line, repeat.column},
                 fmt::format("the key '{}' is repeated, and only its first value counts", repeat.key),
                 "remove one of them");
        }
    }
}

DataNode TreeBuilder::finish()
{
    while (!waiting_lines_.empty() && waiting_lines_.back().empty()) {
        waiting_lines_.pop_back();
    }
    if (!waiting_lines_.empty()) {
        edit_trivia(root_).below = std::move(waiting_lines_);
    }
    return std::move(root_);
}

void TreeBuilder::comment(std::string_view text, bool beside)
{
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    if (++values_ > limits::values) {
        fail({1, 1}, fmt::format("the file is over the limit of {} values and comments", limits::values),
             "split the asset");
    }
    if (beside && depth_ != 0) {
        Frame& frame = frames_[depth_ - 1];
        std::string& slot = edit_trivia(frame.items.empty() ? *frame.node : frame.items.back()).beside;
        if (slot.empty()) {
            slot = text;
            return;
        }
    }
    waiting_lines_.emplace_back(text);
}

void TreeBuilder::empty_line()
{
    if (waiting_lines_.empty() ? depth_ != 0 || root_.line != 0 : !waiting_lines_.back().empty()) {
        waiting_lines_.emplace_back();
    }
}

void TreeBuilder::warn(TextPlace place, std::string cause, std::string remedy)
{
    constexpr std::size_t most_warnings = 20;
    if (++warning_count_ == most_warnings) {
        remedy += " (further warnings about this file's text are left out)";
    }
    if (warning_count_ <= most_warnings) {
        warnings_->warning({file_, place.line, place.column}, std::move(cause), std::move(remedy));
    }
}

void TreeBuilder::fail(TextPlace place, std::string cause, std::string remedy) const
{
    throw ParseFailure{{Severity::Error, {file_, place.line, place.column}, std::move(cause), std::move(remedy)}};
}

} // namespace creator::assets
