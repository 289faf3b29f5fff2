find_package(glm REQUIRED)
find_package(Threads REQUIRED)

creator_folder_sources(sources)
add_library(creator_jolt MODULE ${sources})
creator_set_options(creator_jolt)
target_include_directories(creator_jolt PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(creator_jolt PRIVATE CreatorSystem::Jolt glm::glm Threads::Threads)
# Hidden, so that no inline function that was compiled for AVX2 stands in for the program's own.
set_target_properties(creator_jolt PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${solver_folder} CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
install(TARGETS creator_jolt DESTINATION lib/creator)

get_target_property(jolt_library CreatorSystem::Jolt IMPORTED_LOCATION)
if(NOT jolt_library MATCHES "\\${CMAKE_STATIC_LIBRARY_SUFFIX}$")
    configure_file(${jolt_library} ${solver_folder}/ COPYONLY)
    install(FILES ${jolt_library} DESTINATION lib/creator)
endif()
if(EXISTS "${CREATOR_JOLT_LICENSE}")
    configure_file(${CREATOR_JOLT_LICENSE} ${solver_folder}/Jolt-LICENSE.txt COPYONLY)
    install(FILES ${solver_folder}/Jolt-LICENSE.txt DESTINATION lib/creator)
endif()
