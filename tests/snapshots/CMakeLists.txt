file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(snapshots SOURCES ${sources} ${PROJECT_SOURCE_DIR}/fuzz/saved_game.cpp
                 ${PROJECT_SOURCE_DIR}/fuzz/snapshot_target.cpp LINK Creator::Modules LABEL native COST 30)
target_include_directories(test_snapshots PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_snapshots PRIVATE SAVED_GAME="${CMAKE_CURRENT_SOURCE_DIR}/game")
creator_link_parts(test_snapshots PRIVATE navigation audio ui)
