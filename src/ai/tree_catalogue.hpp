#pragma once

#include "ai/node_registry.hpp"
#include "ai/structure.hpp"

#include <deque>
#include <map>

namespace creator::ai {

/// What the names in a description mean: its trees, and its nodes' types.
class TreeCatalogue {
public:
    struct NodeMeaning {
        /// Null after an error.
        const NodeDefinition* definition = nullptr;
        /// The type is not registered, and was let pass.
        bool assumed = false;
    };

    TreeCatalogue(const TreeDescription& description, const NodeRegistry* types, Problems& problems);

    /// Each reports why it gives null.
    [[nodiscard]] const TreeDefinition* main_tree(std::string_view wanted);
    [[nodiscard]] const TreeDefinition* subtree_of(NodeSite site);
    [[nodiscard]] const NodeIndex* nodes_of(const TreeDefinition& tree);
    [[nodiscard]] NodeMeaning meaning_of(NodeSite site);

    /// Whether `nodes_of` has been asked for the tree.
    [[nodiscard]] bool was_visited(const TreeDefinition& tree) const { return structures_.contains(&tree); }
    [[nodiscard]] const NodeType* find_model(std::string_view name, bool of_subtree) const;

private:
    NodeMeaning look_up(NodeSite site);
    const NodeDefinition* assume(const TreeNode& node);
    void report_unknown(NodeSite site);
    bool check_child_count(NodeSite site, const NodeDefinition& definition);
    [[nodiscard]] std::string remedy_for_tree(std::string_view name) const;

    const TreeDescription& description_;
    const NodeRegistry* types_;
    Problems& problems_;
    std::map<std::string_view, const TreeDefinition*> trees_;
    std::map<std::pair<std::string_view, bool>, const NodeType*> models_;
    std::unordered_map<const TreeDefinition*, std::optional<NodeIndex>> structures_;
    std::unordered_map<const TreeNode*, NodeMeaning> meanings_;
    std::deque<NodeDefinition> assumed_;
};

} // namespace creator::ai
