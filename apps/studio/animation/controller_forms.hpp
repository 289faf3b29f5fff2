#pragma once

#include "editing/animation/controller_document.hpp"
#include "editing/workspace.hpp"

#include <creator/animator.hpp>

namespace creator::studio::graphs {

/// The settings of the selected layer, state or transition. `clips` names the known clips by index.
void draw_controller_part(ControllerDocument& document, ControllerPart& selection, std::span<const std::string> clips);

/// A row for each parameter. With a playing animator, the values are its own and not the file's.
void draw_parameters(Workspace& workspace, ControllerDocument& document, Animator* playing);
/// A widget for one parameter of a playing animator, in the width that is left.
void edit_live_parameter(Workspace& workspace, const Animator& animator, const AnimatorParameter& parameter);

} // namespace creator::studio::graphs
