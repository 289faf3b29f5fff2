# A relocatable tree with a CMake package, and CPack's archive and .deb of it.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Creator)

# Parts with heavy dependencies have their own export files, so that using the rest needs none of those.
list(TRANSFORM CREATOR_ALL_MODULES PREPEND creator_ OUTPUT_VARIABLE modules)
install(TARGETS creator_core creator_scene creator_project creator_assets creator_modules ${modules} EXPORT CreatorTargets)
install(EXPORT CreatorTargets NAMESPACE Creator:: DESTINATION ${package_folder})
foreach(part Import Scripting)
    string(TOLOWER creator_${part} target)
    if(TARGET ${target})
        install(TARGETS ${target} EXPORT Creator${part}Targets)
        install(EXPORT Creator${part}Targets NAMESPACE Creator:: DESTINATION ${package_folder})
    endif()
endforeach()
install(TARGETS creator_editing creator_studio_sources EXPORT CreatorStudioTargets)
install(EXPORT CreatorStudioTargets NAMESPACE Creator:: DESTINATION ${package_folder})
install(DIRECTORY include/creator TYPE INCLUDE)

# Programs find these relative to themselves, so the folders are fixed.
install(DIRECTORY DESTINATION lib/creator)
if(CREATOR_SCRIPTING)
    install(DIRECTORY ${CREATOR_MANAGED_DIR}/ DESTINATION lib/creator)
    install(FILES cmake/Managed.cmake DESTINATION ${package_folder})
endif()
if(CREATOR_APPS)
    install(TARGETS creator creator-game DESTINATION bin)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/creator/ DESTINATION share/creator)
endif()
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/creator-runtime)
install(DIRECTORY docs examples DESTINATION share/doc/creator-runtime
        PATTERN .creator EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)

set(managed_folder lib/creator)
configure_package_config_file(cmake/CreatorConfig.cmake.in CreatorConfig.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS managed_folder)
write_basic_package_version_file(CreatorConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/CreatorConfig.cmake ${PROJECT_BINARY_DIR}/CreatorConfigVersion.cmake
              cmake/Deploy.cmake cmake/SystemLibraries.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME creator-runtime)
set(CPACK_PACKAGE_CONTACT "The Creator Runtime contributors")
set(CPACK_PACKAGE_FILE_NAME creator-runtime-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TARGET creator_player)
    # OpenGL and fonts are loaded at run time, so the search for libraries misses them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-nanum | fonts-noto-cjk | fonts-dejavu-core | fonts-liberation")
endif()
# A C compiler links the scripts that are published ahead of time.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "dotnet-sdk-10.0, fonts-nanum, gcc | clang, libc6-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libglm-dev, libtbb-dev, libhwy-dev, libyaml-dev, uuid-dev, \
nlohmann-json3-dev, libpugixml-dev, libassimp-dev, libutf8proc-dev, libxxhash-dev, \
librecast-dev, libopenal-dev, libsndfile1-dev, libfreetype-dev, libstb-dev")
include(CPack)
