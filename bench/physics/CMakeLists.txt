if(NOT TARGET creator_physics OR NOT TARGET creator_scripting)
    return()
endif()

creator_add_assembly(PhysicsScripts SCRIPTS MODULES Physics)
set_target_properties(PhysicsScripts PROPERTIES EXCLUDE_FROM_ALL ON)

# Only the baseline is compiled as Jolt needs.
add_library(bare_jolt STATIC EXCLUDE_FROM_ALL bare_jolt.cpp)
creator_set_options(bare_jolt)
target_link_libraries(bare_jolt PRIVATE CreatorSystem::Jolt Creator::Core)

creator_add_benchmark(physics LINK Creator::Physics Creator::Scripting bare_jolt)
get_target_property(sources workloads_physics SOURCES)
list(FILTER sources EXCLUDE REGEX "bare_jolt")
set_target_properties(workloads_physics PROPERTIES SOURCES "${sources}")
target_compile_definitions(workloads_physics PRIVATE PHYSICS_SCRIPTS="$<TARGET_PROPERTY:PhysicsScripts,ASSEMBLY>")
add_dependencies(workloads_physics PhysicsScripts)
