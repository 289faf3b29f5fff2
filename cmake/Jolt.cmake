# Looks for Jolt, and makes the imported target CreatorSystem::Jolt. Without it, CREATOR_PHYSICS is turned off.

if(DEFINED ENV{XDG_DATA_HOME})
    set(own_jolt $ENV{XDG_DATA_HOME}/creator/jolt)
else()
    set(own_jolt $ENV{HOME}/.local/share/creator/jolt)
endif()
find_package(Jolt CONFIG QUIET PATHS ${own_jolt})
if(NOT Jolt_FOUND)
    message(NOTICE "Building without physics and navigation: to have them, put micromamba or conda on PATH and run "
                   "./dev build, or install Jolt 5.5 and add its prefix to CMAKE_PREFIX_PATH")
    set(CREATOR_PHYSICS OFF)
    return()
endif()

# Jolt::Jolt chooses its macros by our build type, but they must be those that the library was built with.
get_target_property(jolt_types Jolt::Jolt IMPORTED_CONFIGURATIONS)
list(GET jolt_types 0 jolt_type)
get_target_property(jolt_library Jolt::Jolt IMPORTED_LOCATION_${jolt_type})
get_target_property(jolt_headers Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(jolt_options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
get_target_property(jolt_macros Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(TOUPPER "${jolt_macros}" jolt_macros)
string(REGEX REPLACE "\\$<CONFIG:([^>]*,)?${jolt_type}(,[^>]*)?>" "1" jolt_macros "${jolt_macros}")
string(REGEX REPLACE "\\$<CONFIG:[^>]*>" "0" jolt_macros "${jolt_macros}")

# Every package and published game carries it, and nine tenths of conda-forge's is debugging information.
if(CMAKE_STRIP AND jolt_library MATCHES "\\${CMAKE_SHARED_LIBRARY_SUFFIX}$" AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
    cmake_path(GET jolt_library FILENAME stripped_jolt)
    set(stripped_jolt ${PROJECT_BINARY_DIR}/jolt/${stripped_jolt})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/jolt)
    execute_process(COMMAND ${CMAKE_STRIP} --strip-debug --preserve-dates -o ${stripped_jolt} ${jolt_library}
                    COMMAND_ERROR_IS_FATAL ANY)
    set(jolt_library ${stripped_jolt})
endif()

# A host without scripts deploys the solver too.
set(CREATOR_MANAGED_DIR ${PROJECT_BINARY_DIR}/lib/creator CACHE INTERNAL "The folder of CreatorEngine.dll")
include(${CMAKE_CURRENT_LIST_DIR}/Deploy.cmake)

add_library(CreatorSystem::Jolt UNKNOWN IMPORTED GLOBAL)
set_target_properties(CreatorSystem::Jolt PROPERTIES
    IMPORTED_LOCATION "${jolt_library}"
    INTERFACE_INCLUDE_DIRECTORIES "${jolt_headers}"
    INTERFACE_COMPILE_DEFINITIONS "${jolt_macros}")
if(jolt_options)
    target_compile_options(CreatorSystem::Jolt INTERFACE ${jolt_options})
endif()
# The library has no type information for that check.
target_compile_options(CreatorSystem::Jolt INTERFACE $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off -fno-sanitize=vptr>)

# Its licence goes wherever it does. conda keeps that with the unpacked package, and others below the prefix.
list(GET jolt_headers 0 jolt_prefix)
get_filename_component(jolt_prefix ${jolt_prefix}/.. ABSOLUTE)
file(GLOB jolt_licences ${jolt_prefix}/share/licenses/[Jj]olt*/LICENSE* ${jolt_prefix}/share/doc/*[Jj]olt*/LICENSE*
     ${jolt_prefix}/share/doc/*[Jj]olt*/copyright ${jolt_prefix}/share/[Jj]olt*/copyright)
file(GLOB jolt_records ${jolt_prefix}/conda-meta/jolt-physics-*.json)
foreach(record IN LISTS jolt_records)
    file(READ ${record} record)
    string(JSON package ERROR_VARIABLE unused GET "${record}" extracted_package_dir)
    list(APPEND jolt_licences ${package}/info/licenses/LICENSE)
endforeach()
foreach(licence IN LISTS jolt_licences)
    if(NOT EXISTS "${CREATOR_JOLT_LICENSE}" AND EXISTS ${licence})
        set(CREATOR_JOLT_LICENSE ${licence} CACHE FILEPATH "Jolt's licence file, which ships with it" FORCE)
    endif()
endforeach()
if(NOT EXISTS "${CREATOR_JOLT_LICENSE}")
    message(WARNING "Jolt's licence was not found beside it, so installed copies and published games will lack it: "
                    "set CREATOR_JOLT_LICENSE to its file")
endif()
