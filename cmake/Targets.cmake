# How the project declares its targets. Each takes the .cpp files of the calling folder and below.

function(creator_add_parts)
    foreach(part IN LISTS ARGN)
        add_subdirectory(${PROJECT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/${part})
    endforeach()
endfunction()

function(creator_set_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_BATCH_SIZE 0)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${CREATOR_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                               $<$<BOOL:${CREATOR_WERROR}>:-Werror>)
        # GCC 12 reports these falsely: inside the standard library once it inlines, and in unity builds.
        target_compile_options(${target} PRIVATE
                               $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized -Wno-psabi -Wno-subobject-linkage>)
        # GCC 13 and later report any function that takes a temporary and returns a reference.
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
            target_compile_options(${target} PRIVATE -Wno-dangling-reference)
        endif()
        # Clang blames callers of std::stable_sort for what libstdc++ 12 calls inside it.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    endif()
endfunction()

function(creator_set_library_options target)
    creator_set_options(${target})
    if(CREATOR_PRECOMPILE_LIBRARIES)
        target_precompile_headers(${target} REUSE_FROM creator_precompiled)
    endif()
endfunction()

# For the libraries that a frame spends its time in. In position-independent code, GCC otherwise inlines no function
# that another library could replace.
function(creator_inline_across_files target)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

function(creator_folder_sources variable)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# creator_add_library(Scene [SOURCES ...] PUBLIC ... PRIVATE ...) makes creator_scene, alias Creator::Scene.
# With SEES, the build checks that it includes no private headers but its own and those of the folders named.
function(creator_add_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE;SEES" ${ARGN})
    string(TOLOWER creator_${name} target)
    if(NOT ARG_SOURCES)
        creator_folder_sources(ARG_SOURCES)
    endif()
    add_library(${target} STATIC ${ARG_SOURCES})
    add_library(Creator::${name} ALIAS ${target})
    creator_set_library_options(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH family)
    target_include_directories(${target} PRIVATE ${family})
    target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} fmt::fmt)
    if(ARG_SEES OR "SEES" IN_LIST ARG_KEYWORDS_MISSING_VALUES)
        cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
        string(JOIN "," allowed ${folder} ${ARG_SEES})
        add_custom_command(TARGET ${target} PRE_LINK VERBATIM
            COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${allowed}
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
    endif()
endfunction()

# For code that takes more time to optimise than that saves, such as tests.
function(creator_skip_optimisation target)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endfunction()

# creator_add_test_program(reload_soak SOURCES...) makes a program in test-bin.
function(creator_add_test_program target)
    add_executable(${target} ${ARGN})
    creator_set_options(${target})
    creator_skip_optimisation(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM creator_test_support)
    endif()
endfunction()

# creator_add_test(scene LINK ... [LABEL native] [COST seconds]) makes test_scene. Tests labelled native also run under
# sanitizers. A long test gives its rough time as its COST, so that it starts early and no core idles at the end.
function(creator_add_test name)
    cmake_parse_arguments(ARG "" "LABEL;COST" "SOURCES;LINK" ${ARGN})
    if(NOT ARG_SOURCES)
        creator_folder_sources(ARG_SOURCES)
    endif()
    creator_add_test_program(test_${name} ${ARG_SOURCES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps)
    target_link_libraries(test_${name} PRIVATE ${ARG_LINK} creator_test_support GTest::gmock_main)
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABEL}" TIMEOUT 1200)
    if(ARG_COST)
        set_tests_properties(${name} PROPERTIES COST ${ARG_COST})
    endif()
    if(ARG_LABEL STREQUAL "native")
        add_dependencies(native_tests test_${name})
    endif()
endfunction()

# creator_add_benchmark(scene LINK ...) adds the folder's workloads to creator_bench, and to bench_scene alone.
function(creator_add_benchmark name)
    cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
    creator_folder_sources(sources)
    add_library(workloads_${name} OBJECT EXCLUDE_FROM_ALL ${sources})
    creator_set_library_options(workloads_${name})
    target_link_libraries(workloads_${name} PUBLIC ${ARG_LINK} creator_bench_harness)
    add_executable(bench_${name} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:creator_bench_main>)
    target_link_libraries(bench_${name} PRIVATE workloads_${name})
    target_link_libraries(creator_bench PRIVATE workloads_${name})
endfunction()

function(creator_add_subfolders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Links those of the named libraries that are being built, and defines CREATOR_WITH_<NAME> for each.
function(creator_link_parts target visibility)
    foreach(part IN LISTS ARGN)
        if(TARGET creator_${part})
            string(TOUPPER ${part} macro)
            target_link_libraries(${target} ${visibility} creator_${part})
            target_compile_definitions(${target} PRIVATE CREATOR_WITH_${macro})
        endif()
    endforeach()
endfunction()
