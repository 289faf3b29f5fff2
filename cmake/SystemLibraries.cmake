# Libraries that have no CMake package. Targets link them by name, so an installed Creator looks for them afresh on
# the machine that uses it.

include_guard(GLOBAL)

# Makes the imported target CreatorSystem::<name>, if the library is there.
function(creator_find_system_library name)
    find_library(CREATOR_${name}_LIBRARY ${name})
    mark_as_advanced(CREATOR_${name}_LIBRARY)
    if(CREATOR_${name}_LIBRARY AND NOT TARGET CreatorSystem::${name})
        add_library(CreatorSystem::${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(CreatorSystem::${name} PROPERTIES IMPORTED_LOCATION ${CREATOR_${name}_LIBRARY})
    endif()
endfunction()

# creator_link_system_library(creator_assets yaml yaml.h) links libyaml privately, and finds that header.
function(creator_link_system_library target name header)
    creator_find_system_library(${name})
    find_path(CREATOR_${name}_HEADERS ${header})
    mark_as_advanced(CREATOR_${name}_HEADERS)
    if(NOT TARGET CreatorSystem::${name} OR NOT CREATOR_${name}_HEADERS)
        message(FATAL_ERROR "The library ${name} or its header ${header} was not found. Install its development "
                            "package, or add its prefix to CMAKE_PREFIX_PATH.")
    endif()
    target_link_libraries(${target} PRIVATE CreatorSystem::${name})
    target_include_directories(${target} SYSTEM PRIVATE ${CREATOR_${name}_HEADERS})
endfunction()

# Finds those that the imported Creator:: targets link, and lists in `missing` those that are not there. Further
# arguments name parts, such as Audio, whose libraries may be absent.
function(creator_find_linked_system_libraries missing)
    set(absent)
    get_directory_property(targets IMPORTED_TARGETS)
    list(FILTER targets INCLUDE REGEX "^Creator::")
    foreach(target IN LISTS targets)
        get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
        string(REPLACE "Creator::" "" part ${target})
        string(REGEX MATCHALL "CreatorSystem::[^>;]+" libraries "${links}")
        foreach(library IN LISTS libraries)
            string(REPLACE "CreatorSystem::" "" name ${library})
            creator_find_system_library(${name})
            if(NOT TARGET ${library} AND NOT part IN_LIST ARGN)
                list(APPEND absent ${name})
            endif()
        endforeach()
    endforeach()
    set(${missing} ${absent} PARENT_SCOPE)
endfunction()
