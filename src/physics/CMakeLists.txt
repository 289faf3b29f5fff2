creator_add_module(Physics PUBLIC Creator::Presentation PRIVATE Creator::Animation SEES core)

# The solver is a library of its own, which is loaded once the processor is known to run it.
set(solver_folder ${PROJECT_BINARY_DIR}/lib/creator)
file(MAKE_DIRECTORY ${solver_folder})
add_subdirectory(jolt)
get_target_property(solver_sources creator_jolt SOURCES)
set_source_files_properties(${solver_sources} PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties(solver_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS "CREATOR_BUILT_SOLVER_DIR=\"${solver_folder}\"")
# That check takes the solver's own copy of a type for another type.
target_compile_options(creator_physics PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-sanitize=vptr>)
add_dependencies(creator_physics creator_jolt)
