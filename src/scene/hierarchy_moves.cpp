#include "scene/world_state.hpp"

#include <creator/hierarchy_moves.hpp>

namespace creator {

std::uint64_t hierarchy_moves(World& world)
{
    return detail::WorldState::of(world).entities.hierarchy.moves();
}

} // namespace creator
