# A project of its own, so that the whole runtime is instrumented. It needs Clang; fuzz/run configures it.
cmake_minimum_required(VERSION 3.22)
project(CreatorFuzz LANGUAGES C CXX)

add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,address,undefined)

set(CMAKE_UNITY_BUILD ON)
foreach(part SCRIPTING WINDOW APPS)
    set(CREATOR_${part} OFF CACHE BOOL "")
endforeach()
set(CREATOR_IMPORT ON CACHE BOOL "" FORCE)
add_subdirectory(.. runtime EXCLUDE_FROM_ALL)

add_executable(creator_fuzz main.cpp targets.cpp model_targets.cpp saved_game.cpp snapshot_target.cpp)
target_compile_definitions(creator_fuzz PRIVATE SAVED_GAME="${CMAKE_CURRENT_SOURCE_DIR}/../tests/snapshots/game")
target_include_directories(creator_fuzz PRIVATE .. ../src)
target_link_libraries(creator_fuzz PRIVATE Creator::Assets Creator::Import)
