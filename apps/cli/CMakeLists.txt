find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)

add_library(creator_arguments STATIC command.cpp)
creator_set_options(creator_arguments)
target_include_directories(creator_arguments PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(creator_arguments PRIVATE CREATOR_VERSION="${PROJECT_VERSION}")
# Parsing runs once, and optimising CLI11 is the slowest part of a build.
target_compile_options(creator_arguments PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_link_libraries(creator_arguments PRIVATE CLI11::CLI11 Creator::Core)

add_library(creator_play_command STATIC play_command.cpp)
creator_set_options(creator_play_command)
target_link_libraries(creator_play_command PUBLIC creator_arguments fmt::fmt)
creator_link_parts(creator_play_command PUBLIC session player)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(creator main.cpp junit.cpp ${commands})
creator_set_options(creator)
target_link_libraries(creator PRIVATE creator_play_command pugixml::pugixml)
creator_link_parts(creator PRIVATE import scripting player studio)

add_executable(creator-game game_main.cpp)
creator_set_options(creator-game)
target_link_libraries(creator-game PRIVATE creator_play_command)
# A published game carries its libraries in lib/. The old kind of search path also covers those libraries' own needs.
set_target_properties(creator-game PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/lib)
target_link_options(creator-game PRIVATE LINKER:--disable-new-dtags)
add_dependencies(creator creator-game creator_editing)

file(GLOB_RECURSE template_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} template/*)
foreach(file IN LISTS template_files)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/creator/${file} COPYONLY)
endforeach()
