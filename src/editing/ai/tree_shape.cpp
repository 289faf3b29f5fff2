#include "editing/ai/tree_shape.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_set>

namespace creator::studio::graphs {
namespace {

std::string content_of(const TreeNode& node)
{
    std::string text = node.type + '\n' + node.name + '\n' + node.subtree;
    for (const PortBinding& port : node.ports) {
        text.append("\n").append(port.name).append("=").append(port.text);
    }
    return text;
}

/// The nodes that are not matched yet, in document order.
using Unmatched = std::deque<const TreeNode*>;

Unmatched in_document_order(const TreeDefinition& tree)
{
    Unmatched nodes;
    for (const TreeNode& node : tree.nodes) {
        nodes.push_back(&node);
    }
    std::ranges::sort(nodes, {}, &TreeNode::id);
    return nodes;
}

void match_equal_ends(Unmatched& before, Unmatched& after, NodeMap& matches)
{
    const auto both_left = [&] { return !before.empty() && !after.empty(); };
    for (; both_left() && content_of(*before.front()) == content_of(*after.front()); after.pop_front()) {
        matches[before.front()->id] = after.front()->id;
        before.pop_front();
    }
    for (; both_left() && content_of(*before.back()) == content_of(*after.back()); after.pop_back()) {
        matches[before.back()->id] = after.back()->id;
        before.pop_back();
    }
}

void match_moved(Unmatched& before, Unmatched& after, NodeMap& matches)
{
    std::multimap<std::string, NodeId> waiting;
    for (const TreeNode* node : before) {
        waiting.emplace(content_of(*node), node->id);
    }
    std::erase_if(after, [&](const TreeNode* node) {
        const auto [first, end] = waiting.equal_range(content_of(*node));
        if (first == end) {
            return false;
        }
        matches[first->second] = node->id;
        waiting.erase(first);
        return true;
    });
    std::erase_if(before, [&](const TreeNode* node) { return matches.contains(node->id); });
}

} // namespace

TreeShape::TreeShape(const TreeDefinition& tree)
{
    std::unordered_map<NodeId, const TreeNode*> nodes;
    std::unordered_set<NodeId> linked;
    for (const TreeNode& node : tree.nodes) {
        if (node.id != 0) {
            nodes.emplace(node.id, &node);
        }
        linked.insert(node.children.begin(), node.children.end());
    }
    if (const auto root = nodes.find(tree.root); root != nodes.end()) {
        add_subtree(*root->second, nodes);
    }
    for (const bool in_cycles : {false, true}) {
        for (const TreeNode& node : tree.nodes) {
            if (node.id != 0 && !indices_.contains(node.id) && (in_cycles || !linked.contains(node.id))) {
                add_subtree(node, nodes);
            }
        }
    }
    for (std::size_t index = items_.size(); index-- > 0;) {
        Item& item = items_[index];
        item.end = item.children.empty() ? index + 1 : items_[item.children.back()].end;
    }
}

void TreeShape::add_subtree(const TreeNode& top, const std::unordered_map<NodeId, const TreeNode*>& nodes)
{
    std::vector<Item> pending{{.node = &top}};
    while (!pending.empty()) {
        const Item item = pending.back();
        pending.pop_back();
        const std::size_t index = items_.size();
        if (!indices_.emplace(item.node->id, index).second) {
            continue;
        }
        items_.push_back(item);
        if (item.parent != none) {
            items_[item.parent].children.push_back(index);
        }
        for (std::size_t position = item.node->children.size(); position-- > 0;) {
            if (const auto child = nodes.find(item.node->children[position]); child != nodes.end()) {
                pending.push_back({.node = child->second, .parent = index, .position = position});
            }
        }
    }
}

std::size_t TreeShape::index_of(NodeId id) const
{
    const auto found = indices_.find(id);
    return found != indices_.end() ? found->second : none;
}

const TreeNode* TreeShape::find(NodeId id) const
{
    const std::size_t index = index_of(id);
    return index != none ? items_[index].node : nullptr;
}

NodeSlot TreeShape::slot_of(NodeId id) const
{
    const std::size_t index = index_of(id);
    if (index == none || items_[index].parent == none) {
        return {};
    }
    return {items_[items_[index].parent].node->id, items_[index].position};
}

bool TreeShape::holds(NodeId top, NodeId id) const
{
    const std::size_t first = index_of(top);
    const std::size_t index = index_of(id);
    return first != none && index >= first && index < items_[first].end;
}

std::vector<NodeId> TreeShape::topmost(std::span<const NodeId> ids) const
{
    const std::unordered_set<NodeId> wanted(ids.begin(), ids.end());
    std::vector<NodeId> tops;
    for (std::size_t index = 0; index < items_.size();) {
        if (wanted.contains(items_[index].node->id)) {
            tops.push_back(items_[index].node->id);
            index = items_[index].end;
        } else {
            ++index;
        }
    }
    return tops;
}

std::vector<Box> lay_out_tree(const TreeShape& shape, std::span<const Vec2> sizes, Direction direction)
{
    const int along = static_cast<int>(direction);
    const int across = 1 - along;
    const auto& items = shape.items();
    // A small tree can afford air. A large one is packed, so that more of it can be read at once.
    const float air = std::clamp((40 - static_cast<float>(items.size())) / 25, 0.0F, 1.0F);
    const float level_gap = (direction == Direction::Right ? 21.0F : 36.0F) + 26 * air;
    const float sibling_gap = (direction == Direction::Right ? 7.0F : 14.0F) + 4 * air;

    // Each subtree gets a lane of its own. `middle` is where its top node stands in that lane.
    struct Lane {
        float width = 0;
        float middle = 0;
        float start = 0;
    };
    std::vector<Lane> lanes(items.size());
    for (std::size_t index = items.size(); index-- > 0;) {
        const std::vector<std::size_t>& children = items[index].children;
        const float half = sizes[index][across] / 2;
        float used = -sibling_gap;
        for (const std::size_t child : children) {
            lanes[child].start = used + sibling_gap;
            used = lanes[child].start + lanes[child].width;
        }
        const auto middle_of = [&](std::size_t child) { return lanes[child].start + lanes[child].middle; };
        const float middle = children.empty() ? half : (middle_of(children.front()) + middle_of(children.back())) / 2;
        const float shift = std::max(0.0F, half - middle);
        for (const std::size_t child : children) {
            lanes[child].start += shift;
        }
        lanes[index] = {.width = std::max(used, middle + half) + shift, .middle = middle + shift};
    }

    std::vector<Box> boxes(items.size());
    float free_from = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::size_t parent = items[index].parent;
        Vec2 low(0.0F);
        if (parent == TreeShape::none) {
            lanes[index].start = free_from;
            free_from += lanes[index].width + 4 * sibling_gap;
        } else {
            lanes[index].start += lanes[parent].start;
            low[along] = boxes[parent].high[along] + level_gap;
        }
        low[across] = lanes[index].start + lanes[index].middle - sizes[index][across] / 2;
        boxes[index] = {low, low + sizes[index]};
    }
    return boxes;
}

NodeMap match_nodes(const TreeDefinition& before, const TreeDefinition& after, bool ids_last)
{
    NodeMap matches;
    if (ids_last) {
        for (const TreeNode& node : after.nodes) {
            matches[node.id] = node.id;
        }
        return matches;
    }
    Unmatched old_nodes = in_document_order(before);
    Unmatched new_nodes = in_document_order(after);
    match_equal_ends(old_nodes, new_nodes, matches);
    match_moved(old_nodes, new_nodes, matches);
    // What is left on both sides was edited in place.
    for (std::size_t i = 0; old_nodes.size() == new_nodes.size() && i < old_nodes.size(); ++i) {
        matches[old_nodes[i]->id] = new_nodes[i]->id;
    }
    return matches;
}

const std::string& title_of(const TreeNode& node)
{
    return !node.name.empty() ? node.name : !node.subtree.empty() ? node.subtree : node.type;
}

} // namespace creator::studio::graphs
