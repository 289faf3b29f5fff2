if(NOT CREATOR_SCRIPTING OR NOT CREATOR_APPS)
    return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS saga/*.cs)
creator_add_assembly(SavedScripts SCRIPTS SOURCES ${scripts} Cases.cs)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(script_snapshots SOURCES ${sources} ${PROJECT_SOURCE_DIR}/fuzz/saved_game.cpp
                 ${PROJECT_SOURCE_DIR}/fuzz/snapshot_target.cpp LINK Creator::Session Creator::Scripting)
target_include_directories(test_script_snapshots PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_script_snapshots PRIVATE SAVED_SCRIPTS="$<TARGET_PROPERTY:SavedScripts,ASSEMBLY>"
                           SAVED_GAME="${PROJECT_SOURCE_DIR}/tests/snapshots/game")
add_dependencies(test_script_snapshots SavedScripts)
