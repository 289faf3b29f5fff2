#pragma once

#include "editing/ai/blackboard_document.hpp"
#include "editing/ai/tree_history.hpp"
#include "editing/workspace.hpp"

namespace creator::studio::graphs {

/// A row for each key of a file, and a button that adds one.
void draw_blackboard(BlackboardDocument& document);

/// A row for each key of a playing agent. Edits go to `edited`; if that is dead, the rows only show their values.
/// Clicking a key makes it `watched`, or ends that.
void draw_live_keys(Workspace& workspace, std::span<const KeyValue> keys, TreeAgent edited, std::string& watched);

} // namespace creator::studio::graphs
