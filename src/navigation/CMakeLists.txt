creator_add_module(Navigation PUBLIC Creator::Physics PRIVATE Creator::Ai MODULES Physics)
creator_link_system_library(creator_navigation Recast recastnavigation/Recast.h)
creator_link_system_library(creator_navigation Detour recastnavigation/DetourNavMesh.h)
