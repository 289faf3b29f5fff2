include(${PROJECT_SOURCE_DIR}/cmake/Managed.cmake)

set(CREATOR_MANAGED_DIR ${PROJECT_BINARY_DIR}/lib/creator CACHE INTERNAL "The folder of CreatorEngine.dll")

add_subdirectory(Retarget)
add_subdirectory(Generator)
add_subdirectory(CreatorEngine)
add_subdirectory(Compiler)
add_subdirectory(MSBuild)

add_custom_target(creator_managed)
add_dependencies(creator_managed CreatorEngine CreatorEngine.Generator CreatorEngine.Compiler CreatorEngine.MSBuild)
