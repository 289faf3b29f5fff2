#pragma once

#include "editing/ai/tree_debugger.hpp"
#include "editing/ai/tree_document.hpp"
#include "studio/widgets/editor.hpp"

namespace creator::studio::graphs {

/// What all tree editors share.
struct TreeServices {
    /// A node to show, for the editor of its file to take up when it is next drawn.
    struct Jump {
        const OpenAsset* asset = nullptr;
        std::string tree;
        NodeId node = 0;
    };

    TreeServices(Workspace& workspace, EditorTabs& tabs) : workspace(&workspace), tabs(&tabs), debugger(workspace) {}

    /// Opens the tree's file, and shows the node if it is not 0.
    void go_to(const TreeDefinition& tree, NodeId node)
    {
        if (const OpenAsset* asset = workspace->documents().open(tree.where.file)) {
            jump = Jump{asset, tree.name, node};
            tabs->open(asset->path());
        }
    }

    Workspace* workspace;
    EditorTabs* tabs;
    TreeDebugger debugger;
    NodeClipping clipboard;
    std::optional<Jump> jump;
};

/// The debugged agent, as one tree editor sees it in one frame.
struct LiveTree {
    TreeAgent agent;
    TreeHistory history;
    /// The tick that is shown. Meaningless while the history is empty.
    std::size_t tick = 0;
    /// For each of the agent's nodes, the editor's node, or 0.
    std::vector<NodeId> ids;
    /// Of that tick.
    std::vector<TickNote> notes;

    [[nodiscard]] NodeId id_of(std::uint32_t placed) const { return placed < ids.size() ? ids[placed] : 0; }
};

} // namespace creator::studio::graphs
