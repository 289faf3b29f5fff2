#pragma once

#include "studio/ai/tree_context.hpp"

namespace creator::studio::graphs {

/// The selected node's label, ports, children and breakpoints; with none, the tree's own settings.
/// `blackboard` supplies the keys that ports can be bound to, and may be null.
void draw_node_properties(TreeDocument& document, TreeDebugger& debugger, const BlackboardDescription* blackboard);

} // namespace creator::studio::graphs
