find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_custom_target(native_tests)

# A compiler cache stores nothing that uses a precompiled header, unless it has been set up for them.
if(CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
else()
    # SDL gives its users this macro, and a precompiled header only serves those that agree with it.
    add_compile_definitions(_REENTRANT)
endif()

find_program(CREATOR_MOLD mold DOC "The linker of the test programs, several times as fast as the default one")
if(CREATOR_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(creator_test_support STATIC ${support_sources})
creator_set_options(creator_test_support)
creator_skip_optimisation(creator_test_support)
target_include_directories(creator_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS
                            "CREATOR_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";CREATOR_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
target_link_libraries(creator_test_support PUBLIC Creator::Core GTest::gmock fmt::fmt)

# Every test program uses this library's precompiled header, so it is compiled as they are.
target_precompile_headers(creator_test_support PRIVATE support/precompiled.hpp)
unset(CMAKE_PCH_PROLOGUE) # It would make system headers of the project's own, and hide their warnings.
set_target_properties(creator_test_support PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(creator_test_support PRIVATE ${CMAKE_CXX_COMPILE_OPTIONS_PIE})

creator_add_subfolders()
