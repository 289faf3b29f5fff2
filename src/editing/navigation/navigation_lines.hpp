#pragma once

#include <creator/handles.hpp>
#include <creator/overlay.hpp>

namespace creator::studio {

/// The meshes, while a surface, an agent or an obstacle is selected, and the paths at and below the selection. A build
/// without navigation adds nothing.
void add_navigation_lines(World& world, EntityRef selection, std::vector<DebugLine>& lines);

} // namespace creator::studio
