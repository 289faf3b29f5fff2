add_library(creator_bench_harness STATIC EXCLUDE_FROM_ALL harness/harness.cpp harness/main.cpp)
creator_set_options(creator_bench_harness)
target_include_directories(creator_bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(creator_bench_harness PUBLIC fmt::fmt)

add_executable(creator_bench EXCLUDE_FROM_ALL)

creator_add_subfolders()
