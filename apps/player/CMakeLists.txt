find_package(PkgConfig REQUIRED)
pkg_check_modules(CREATOR_GUI REQUIRED IMPORTED_TARGET GLOBAL imgui stb sdl2 epoxy)

creator_add_library(Player PUBLIC Creator::Assets PkgConfig::CREATOR_GUI
                           PRIVATE Creator::Session)
target_include_directories(creator_player PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
if(TARGET creator_scripting)
    target_link_libraries(creator_player PRIVATE Creator::Scripting)
    target_compile_definitions(creator_player PRIVATE CREATOR_WITH_SCRIPTING)
endif()
