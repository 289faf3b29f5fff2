# Modules, and the lists of them that hosts and the command install.

# creator_add_module(Ai [PUBLIC ...] [PRIVATE ...] [MODULES names...]) makes the calling folder the library
# Creator::Ai. It sees its own headers and the public ones, and must define `creator::Module creator::ai_module()`.
#
# `SEES core` adds the platform calls.
#
# Its C# is managed/Ai or, for a module outside src, the .cs files of its own folder, and may use that of MODULES.
# The macro CREATOR_MODULE_ASSEMBLY is the value for `Module::assembly`.
function(creator_add_module name)
    cmake_parse_arguments(ARG "" "" "MODULES;PUBLIC;PRIVATE;SEES" ${ARGN})
    creator_add_library(${name} PUBLIC Creator::Project ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} SEES ${ARG_SEES})
    string(TOLOWER creator_${name} library)
    set(assembly CreatorEngine.Modules.${name})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH family)
    if(family STREQUAL "${PROJECT_SOURCE_DIR}/src")
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/managed/${name}/*.cs)
        set(output ${CREATOR_MANAGED_DIR})
        set(file ${assembly}.dll)
    else()
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cs)
        set(output ${CMAKE_CURRENT_BINARY_DIR})
        set(file ${output}/${assembly}.dll)
    endif()
    if(NOT sources OR NOT CREATOR_SCRIPTING)
        target_compile_definitions(${library} PRIVATE CREATOR_MODULE_ASSEMBLY="")
        return()
    endif()
    target_compile_definitions(${library} PRIVATE CREATOR_MODULE_ASSEMBLY="${file}")
    set_target_properties(${library} PROPERTIES MODULE_NAME ${name})
    creator_add_assembly(${assembly} SCRIPTS SOURCES ${sources} OUTPUT_DIRECTORY ${output} MODULES ${ARG_MODULES})
    if(output STREQUAL CREATOR_MANAGED_DIR)
        add_dependencies(creator_managed ${assembly})
    else()
        add_dependencies(${library} ${assembly})
    endif()
endfunction()

# Builds the module in a folder of its name, and adds it to `all_modules()`; with DEFAULT, to `default_modules()` too.
macro(creator_list_module folder)
    creator_add_parts(${folder})
    get_filename_component(listed_module ${folder} NAME)
    list(APPEND CREATOR_ALL_MODULES ${listed_module})
    if("${ARGN}" STREQUAL "DEFAULT")
        list(APPEND CREATOR_DEFAULT_MODULES ${listed_module})
    endif()
endmacro()

function(creator_add_module_list library function_name)
    list(TRANSFORM ARGN REPLACE "^(.+)$" "\\1_module()" OUTPUT_VARIABLE calls)
    list(JOIN calls ", " calls)
    set(source ${PROJECT_BINARY_DIR}/src/${function_name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <creator/module.hpp>

namespace creator {
Module @calls@;
Modules @function_name@() { return {@calls@}; }
}
]])
    list(TRANSFORM ARGN PREPEND creator_ OUTPUT_VARIABLE modules)
    creator_add_library(${library} SOURCES ${source} PUBLIC Creator::Project ${modules})
endfunction()

# Creator::Assets is the asset layer with the default modules, and Creator::Modules with all.
function(creator_add_module_lists)
    creator_add_module_list(Assets default_modules ${CREATOR_DEFAULT_MODULES})
    creator_add_module_list(Modules all_modules ${CREATOR_ALL_MODULES})
    target_link_libraries(creator_modules PUBLIC Creator::Assets)
    if(CREATOR_SCRIPTING)
        # For the default arguments of ScriptHost::attach and publish_game.
        target_link_libraries(creator_scripting INTERFACE Creator::Assets)
        set(names)
        foreach(module IN LISTS CREATOR_DEFAULT_MODULES)
            get_property(name TARGET creator_${module} PROPERTY MODULE_NAME)
            list(APPEND names ${name})
        endforeach()
        set(CREATOR_SCRIPT_MODULES ${names} CACHE INTERNAL "The default modules that have C#")
    endif()
endfunction()
