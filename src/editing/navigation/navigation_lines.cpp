#include "editing/navigation/navigation_lines.hpp"

#ifdef CREATOR_WITH_NAVIGATION
#include <creator/navigation.hpp>

void creator::studio::add_navigation_lines(World& world, EntityRef selection, std::vector<DebugLine>& lines)
{
    if (world.get<NavMeshSurface>(selection) != nullptr || world.get<NavAgent>(selection) != nullptr ||
        world.get<NavObstacle>(selection) != nullptr) {
        add_nav_mesh_lines(world, lines);
    }
    if (selection) {
        add_nav_path_lines(world, selection, lines);
    }
}
#else
void creator::studio::add_navigation_lines(World& /*world*/, EntityRef /*selection*/, std::vector<DebugLine>& /*lines*/)
{
}
#endif
