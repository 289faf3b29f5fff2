#include "ai/structure.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace creator::ai {
namespace {

NodeIndex index_nodes(const TreeDefinition& tree, Problems& problems)
{
    NodeIndex nodes;
    for (const TreeNode& node : tree.nodes) {
        if (node.id == 0) {
            problems.error({&tree, &node}, describe(node) + " has no id", "give it an ID that is not 0");
        } else if (const auto [first, added] = nodes.emplace(node.id, &node); !added) {
            problems.error({&tree, &node},
                           fmt::format("{} repeats the id of {} on line {}", describe(node), describe(*first->second),
                                       first->second->where.line),
                           "give each node an ID of its own");
        }
    }
    return nodes;
}

void check_links(const TreeDefinition& tree, const NodeIndex& nodes, Problems& problems)
{
    std::unordered_map<const TreeNode*, const TreeNode*> parents;
    for (const TreeNode& node : tree.nodes) {
        for (const std::uint32_t id : node.children) {
            const auto child = nodes.find(id);
            if (child == nodes.end()) {
                problems.error({&tree, &node},
                               fmt::format("{} lists the child {}, but no node has that id", describe(node), id),
                               "remove it from Children, or add the node");
            } else if (const auto [first, added] = parents.emplace(child->second, &node); added) {
                continue;
            } else if (first->second == &node) {
                problems.error({&tree, &node},
                               fmt::format("{} lists {} twice", describe(node), describe(*child->second)),
                               "copy the node to use it again");
            } else {
                problems.error({&tree, child->second},
                               fmt::format("{} is a child of two parents, {} and {}", describe(*child->second),
                                           describe(*first->second), describe(node)),
                               "copy the node for one of them");
            }
        }
    }
}

/// A depth-first walk that meets a node whose walk is still open has found a cycle.
void find_cycles(const TreeDefinition& tree, const NodeIndex& nodes, Problems& problems)
{
    std::unordered_map<const TreeNode*, bool> is_open;
    std::vector<std::pair<const TreeNode*, std::size_t>> path;
    for (const TreeNode& start : tree.nodes) {
        if (is_open.emplace(&start, true).second) {
            path.emplace_back(&start, 0);
        }
        while (!path.empty()) {
            const TreeNode& node = *path.back().first;
            if (path.back().second == node.children.size()) {
                is_open[&node] = false;
                path.pop_back();
            } else if (const auto child = nodes.find(node.children[path.back().second++]); child == nodes.end()) {
                continue;
            } else if (const auto [state, added] = is_open.emplace(child->second, true); added) {
                path.emplace_back(child->second, 0);
            } else if (state->second) {
                problems.error({&tree, &node},
                               fmt::format("{} closes a cycle: its child, {}, leads back to it", describe(node),
                                           describe(*child->second)),
                               "remove that link");
            }
        }
    }
}

void warn_of_unreachable(const TreeDefinition& tree, const NodeIndex& nodes, Problems& problems)
{
    std::unordered_set<std::uint32_t> reached;
    for (std::vector<std::uint32_t> open{tree.root}; !open.empty();) {
        const TreeNode& node = *nodes.at(open.back());
        open.pop_back();
        reached.insert(node.id);
        open.insert(open.end(), node.children.begin(), node.children.end());
    }
    for (const TreeNode& node : tree.nodes) {
        if (!reached.contains(node.id)) {
            problems.warning({&tree, &node}, describe(node) + " is unreachable from the root and never runs",
                             "link it or remove it");
        }
    }
}

} // namespace

std::optional<NodeIndex> check_structure(const TreeDefinition& tree, Problems& problems)
{
    if (tree.nodes.empty()) {
        problems.error({&tree}, fmt::format("the tree '{}' has no nodes", tree.name), "add a root node");
        return std::nullopt;
    }
    if (tree.nodes.size() > limits::tree_nodes) {
        problems.error(
            {&tree}, fmt::format("the tree has {} nodes, past the limit of {}", tree.nodes.size(), limits::tree_nodes),
            "split it into several trees");
        return std::nullopt;
    }
    const std::size_t errors = problems.error_count();
    NodeIndex nodes = index_nodes(tree, problems);
    if (problems.error_count() != errors) {
        return std::nullopt;
    }
    if (!nodes.contains(tree.root)) {
        problems.error({&tree}, fmt::format("the tree '{}' has no root", tree.name),
                       "set IsRoot: true on its top node");
    }
    check_links(tree, nodes, problems);
    find_cycles(tree, nodes, problems);
    if (problems.error_count() != errors) {
        return std::nullopt;
    }
    warn_of_unreachable(tree, nodes, problems);
    return nodes;
}

} // namespace creator::ai
