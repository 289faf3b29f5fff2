#pragma once

#include "editing/ai/tree_document.hpp"
#include "editing/ai/tree_history.hpp"
#include "studio/graphs/canvas.hpp"

namespace creator::studio::graphs {

/// What a node shows, worked out once for each version of the tree.
struct NodeLook {
    NodeLook(const TreeDocument& document, const TreeShape::Item& item);

    NodeKind kind;
    std::string title;
    /// Its share of a WeightedSelector's picks.
    std::string chance;
    /// The type of a labelled node, and the first ports.
    std::vector<std::string> details;
    std::optional<Severity> problem;
    bool takes_children;
    /// The root does not reach it.
    bool is_unlinked;
    Vec2 size{0.0F};
};

/// What changes from frame to frame.
struct NodeMarks {
    NodeActivity activity;
    bool is_selected = false;
    bool is_hovered = false;
    bool has_breakpoint = false;
    /// A word beside the node, or null.
    const char* tag = nullptr;
    ImU32 tag_color = 0;
    /// The side on which the tag stands.
    Vec2 tag_side{1.0F, 0.0F};
};

void draw_node(const Canvas& canvas, const Box& box, const TreeNode& node, const NodeLook& look,
               const NodeMarks& marks);

[[nodiscard]] ImU32 color_of(NodeKind kind);
[[nodiscard]] ImU32 color_of(NodeStatus status);
/// 1 for this tick, falling to 0 as the status ages.
[[nodiscard]] float strength_of(const NodeActivity& activity);

using studio::color_of;

} // namespace creator::studio::graphs
