if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/assets/animation/hooks.cpp)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(CREATOR_GUI REQUIRED IMPORTED_TARGET GLOBAL imgui stb sdl2 epoxy)

creator_add_library(Player PUBLIC Creator::Scene Creator::Animation PkgConfig::CREATOR_GUI)
target_include_directories(creator_player PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
