find_package(nlohmann_json REQUIRED)

add_library(creator_bench_harness STATIC EXCLUDE_FROM_ALL harness/harness.cpp)
creator_set_options(creator_bench_harness)
target_include_directories(creator_bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(creator_bench_harness PUBLIC fmt::fmt)

add_library(creator_bench_main OBJECT EXCLUDE_FROM_ALL harness/main.cpp)
creator_set_options(creator_bench_main)
target_link_libraries(creator_bench_main PUBLIC creator_bench_harness PRIVATE nlohmann_json::nlohmann_json)

add_executable(creator_bench EXCLUDE_FROM_ALL $<TARGET_OBJECTS:creator_bench_main>)
target_link_libraries(creator_bench PRIVATE creator_bench_harness)

creator_add_subfolders()
