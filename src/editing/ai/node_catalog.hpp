#pragma once

#include <creator/project.hpp>
#include <creator/tree_description.hpp>

#include <span>
#include <string>
#include <vector>

namespace creator::studio::graphs {

struct PaletteEntry {
    std::string title;
    std::string group;
    std::string summary;
    /// What adding it makes. Its `kind` is set.
    TreeNode node;
    /// The file that must be included for a SubTree to work, or empty.
    std::string include;
};

/// The node types that a tree file can use.
class NodeCatalog {
public:
    NodeCatalog() = default;
    /// Built-in types that share a name are offered with `rules`.
    NodeCatalog(const TreeDescription& file, std::span<const NodeType> registered, NodeRules rules);

    /// Null if it is not known. For a SubTree, the file's model of it.
    [[nodiscard]] const NodeType* type_of(const TreeNode& node) const;
    /// The kind of an unknown type is guessed from the node.
    [[nodiscard]] NodeKind kind_of(const TreeNode& node) const;
    /// The most children that the node takes.
    [[nodiscard]] std::size_t capacity_of(const TreeNode& node) const;
    /// The type's ports, then any others that the node binds.
    [[nodiscard]] std::vector<PortInfo> ports_of(const TreeNode& node) const;

    /// By group, then title.
    [[nodiscard]] const std::vector<PaletteEntry>& palette() const { return palette_; }

private:
    void offer(const NodeType& type, TreeNode::Origin origin, std::string group);

    std::vector<NodeType> registered_;
    std::vector<NodeType> models_;
    std::vector<PaletteEntry> palette_;
    NodeRules rules_ = NodeRules::BehaviorTreeCpp;
};

[[nodiscard]] std::string_view name_of(NodeKind kind);

/// A SubTree entry for each tree in the project's other files.
[[nodiscard]] std::vector<PaletteEntry> subtrees_elsewhere(const Project& project, const std::filesystem::path& file);

/// The entries that match, those whose title does first. An empty query keeps all, in order.
[[nodiscard]] std::vector<const PaletteEntry*> search_palette(std::span<const PaletteEntry> entries,
                                                              std::string_view query);

} // namespace creator::studio::graphs
