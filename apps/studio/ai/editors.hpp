#pragma once

#include "studio/graphs/model/controller_document.hpp"
#include "studio/graphs/tree_context.hpp"

namespace creator::studio::graphs {

[[nodiscard]] std::unique_ptr<Editor> make_tree_editor(TreeServices& services, OpenAsset& asset);
[[nodiscard]] std::unique_ptr<Editor> make_blackboard_editor(Workspace& workspace, OpenAsset& asset);
/// With a place, for the controller that an Animator of a scene or a prefab embeds.
[[nodiscard]] std::unique_ptr<Editor> make_animator_editor(Workspace& workspace, OpenAsset& asset,
                                                           std::optional<AnimatorPlace> place = {});

} // namespace creator::studio::graphs
