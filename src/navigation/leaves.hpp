#pragma once

namespace creator {
class World;
}

namespace creator::navigation {

/// Their names have a dot, so that no class of a game's has one of them.
void register_leaves(World& world);

} // namespace creator::navigation
