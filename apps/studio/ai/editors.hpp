#pragma once

#include "studio/ai/tree_context.hpp"

namespace creator::studio::graphs {

[[nodiscard]] std::unique_ptr<Editor> make_tree_editor(TreeServices& services, OpenAsset& asset);
[[nodiscard]] std::unique_ptr<Editor> make_blackboard_editor(Workspace& workspace, OpenAsset& asset);

} // namespace creator::studio::graphs
