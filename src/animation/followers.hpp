#pragma once

#include "animation/instance.hpp"

#include <creator/world.hpp>

namespace creator::detail {

/// Moves the entities below a posed animator's that are named after its joints, looking for them first if need be.
void move_followers(World& world, AnimatorInstance& animator);

/// Has the animator above an entity that was added, moved or renamed look for its followers again.
void note_hierarchy_change(World& world, EntityRef entity);

} // namespace creator::detail
