find_package(PkgConfig REQUIRED)
pkg_check_modules(CREATOR_GUI REQUIRED IMPORTED_TARGET GLOBAL stb sdl2 epoxy)

# Some packages of Dear ImGui have a pkg-config file and some a CMake one. Debian's is static, and keeps the headers
# of the back ends in a folder below.
find_library(CREATOR_imgui_LIBRARY imgui REQUIRED)
find_path(CREATOR_imgui_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(CREATOR_imgui_BACK_ENDS imgui_impl_opengl3.h HINTS ${CREATOR_imgui_HEADERS} PATH_SUFFIXES backends REQUIRED)
add_library(CreatorSystem::imgui UNKNOWN IMPORTED GLOBAL)
set_target_properties(CreatorSystem::imgui PROPERTIES IMPORTED_LOCATION ${CREATOR_imgui_LIBRARY})
target_include_directories(CreatorSystem::imgui INTERFACE ${CREATOR_imgui_HEADERS} ${CREATOR_imgui_BACK_ENDS})
target_link_libraries(CreatorSystem::imgui INTERFACE PkgConfig::CREATOR_GUI)

creator_add_library(Player PUBLIC Creator::Assets Creator::Ui CreatorSystem::imgui
                           PRIVATE Creator::Session)
target_include_directories(creator_player PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
if(TARGET creator_scripting)
    target_link_libraries(creator_player PRIVATE Creator::Scripting)
    target_compile_definitions(creator_player PRIVATE CREATOR_WITH_SCRIPTING)
endif()
