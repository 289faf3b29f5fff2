if(NOT TARGET Creator::Navigation)
    return()
endif()

creator_add_benchmark(navigation LINK Creator::Navigation)
creator_link_system_library(workloads_navigation DetourCrowd recastnavigation/DetourCrowd.h)
# The baseline walks on the module's own mesh.
target_include_directories(workloads_navigation PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(workloads_navigation PRIVATE CreatorSystem::Detour)
