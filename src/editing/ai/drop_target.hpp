#pragma once

#include "editing/ai/tree_document.hpp"

namespace creator::studio::graphs {

/// What letting go of a node at a point of the graph means.
struct DropTarget {
    NodeSlot slot;
    /// The item that was aimed at.
    std::size_t item = 0;
    /// Where the node would go, if that is beside the item and not below it.
    std::optional<Segment> gap;
    /// Empty if the slot can take it.
    std::string refusal;
};

/// The middle of a node, or the space after it, means its last child; its sides mean its siblings. Nothing if no node
/// is near. `boxes` has one for each item of the shape.
[[nodiscard]] std::optional<DropTarget> find_drop_target(const TreeDocument& document, std::span<const Box> boxes,
                                                         Direction direction, Vec2 point,
                                                         std::span<const NodeId> moving = {});

} // namespace creator::studio::graphs
