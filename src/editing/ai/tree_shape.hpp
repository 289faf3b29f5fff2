#pragma once

#include "editing/geometry.hpp"

#include <creator/authoring/tree_writer.hpp>

#include <span>
#include <unordered_map>
#include <vector>

namespace creator::studio::graphs {

/// A definition as a forest, whatever its mistakes: a link that would close a cycle or give a node a second parent is
/// left out, as is a node whose id is 0 or taken. It points into the definition.
class TreeShape {
public:
    static constexpr std::size_t none = ~std::size_t{0};

    struct Item {
        const TreeNode* node = nullptr;
        std::size_t parent = none;
        /// The index in the parent's `TreeNode::children`.
        std::size_t position = 0;
        /// The subtree is the items from this one up to here.
        std::size_t end = 0;
        std::vector<std::size_t> children;
    };

    TreeShape() = default;
    explicit TreeShape(const TreeDefinition& tree);

    /// Each node precedes its children. The root's subtree is first, then those that nothing links to.
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] std::size_t index_of(NodeId id) const;
    /// Null if there is none.
    [[nodiscard]] const TreeNode* find(NodeId id) const;
    [[nodiscard]] NodeSlot slot_of(NodeId id) const;
    /// Whether `id` is `top` or lies below it.
    [[nodiscard]] bool holds(NodeId top, NodeId id) const;
    /// Those that exist and lie below no other of them, in order.
    [[nodiscard]] std::vector<NodeId> topmost(std::span<const NodeId> ids) const;

private:
    void add_subtree(const TreeNode& top, const std::unordered_map<NodeId, const TreeNode*>& nodes);

    std::vector<Item> items_;
    std::unordered_map<NodeId, std::size_t> indices_;
};

/// The way from a parent to its children. The value is the index of that axis.
enum class Direction : std::uint8_t { Right, Down };

/// A box for each item, of the given size. No two overlap, and siblings stand in order.
[[nodiscard]] std::vector<Box> lay_out_tree(const TreeShape& shape, std::span<const Vec2> sizes, Direction direction);

/// Which node of a later version each node became. Ids last in a .bt file. In XML they only count elements, so nodes
/// are recognised by what they hold.
[[nodiscard]] NodeMap match_nodes(const TreeDefinition& before, const TreeDefinition& after, bool ids_last);

/// The label, else the subtree's name, else the type.
[[nodiscard]] const std::string& title_of(const TreeNode& node);

} // namespace creator::studio::graphs
