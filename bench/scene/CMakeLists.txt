creator_add_benchmark(scene LINK Creator::Scene)

find_package(EnTT QUIET)
if(EnTT_FOUND)
    target_link_libraries(workloads_scene PRIVATE EnTT::EnTT)
    target_compile_definitions(workloads_scene PRIVATE CREATOR_HAS_ENTT)
endif()
