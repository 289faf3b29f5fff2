#pragma once

// Seeing and sizing colliders and characters. In a build without physics these find nothing.

#include "editing/size_handle.hpp"
#include "editing/workspace.hpp"

#include <creator/overlay.hpp>

namespace creator::studio {

/// The outlines at and below the selection, with the others faint, and the contacts of a playing world.
void add_physics_lines(World& world, EntityRef selection, std::vector<DebugLine>& lines);

/// One on each side of each of the entity's boxes, spheres, capsules, cylinders and characters.
void add_collider_handles(const World& world, EntityRef entity, std::vector<SizeHandle>& handles);

/// Makes the entity's component of such a type enclose what the entity draws or, if that is nothing, what its
/// descendants draw. If they draw nothing either, it stays as it is.
void fit_collider(Workspace& workspace, EntityRef entity, std::string_view type);

} // namespace creator::studio
