# Modules, and the lists of them that hosts and the command install.

# creator_add_module(Ai [PUBLIC ...] [PRIVATE ...]) makes the calling folder the library Creator::Ai. It sees its own
# headers and the public ones, and must define `creator::Module creator::ai_module()`.
function(creator_add_module name)
    creator_add_library(${name} PUBLIC Creator::Project ${ARGN} SEES)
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
endfunction()
