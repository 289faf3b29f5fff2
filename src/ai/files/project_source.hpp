#pragma once

#include <creator/project.hpp>

namespace creator::ai {

/// Makes the world's tree components load from the project, and follow its changes.
void attach_trees(World& world, const std::shared_ptr<Project>& project);

} // namespace creator::ai
