#pragma once

#include "editing/animation/controller_document.hpp"
#include "studio/widgets/editor.hpp"

namespace creator::studio::graphs {

/// With a place, for the controller that an Animator of a scene or a prefab embeds.
[[nodiscard]] std::unique_ptr<Editor> make_animator_editor(Workspace& workspace, OpenAsset& asset,
                                                           std::optional<AnimatorPlace> place = {});

} // namespace creator::studio::graphs
