include(${PROJECT_SOURCE_DIR}/cmake/Managed.cmake)

set(CREATOR_MANAGED_DIR ${PROJECT_BINARY_DIR}/lib/creator CACHE INTERNAL "The folder of CreatorEngine.dll")

add_subdirectory(CreatorEngine)
add_subdirectory(Generator)
creator_add_parts(managed/Compiler)

add_custom_target(creator_managed)
add_dependencies(creator_managed CreatorEngine CreatorEngine.Generator)
if(TARGET CreatorEngine.Compiler)
    add_dependencies(creator_managed CreatorEngine.Compiler)
endif()
