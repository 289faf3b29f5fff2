find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_custom_target(native_tests)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(creator_test_support STATIC ${support_sources})
creator_set_options(creator_test_support)
target_include_directories(creator_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(creator_test_support PRIVATE CREATOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                        CREATOR_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(creator_test_support PUBLIC Creator::Core GTest::gmock fmt::fmt)

creator_add_subfolders()
