# Creator::Editing is the studio's logic, which draws nothing. The panels come in two forms: Creator::StudioSources
# compiles them into the target that links it, against that target's own Dear ImGui, and Creator::Studio is them
# built against the system's.
creator_folder_sources(panel_sources)
set(editing_sources ${panel_sources})
list(FILTER editing_sources INCLUDE REGEX "/studio/(graphs/)?model/[^/]+$")
list(REMOVE_ITEM panel_sources ${editing_sources})

find_package(pugixml REQUIRED)
creator_add_library(Editing SOURCES ${editing_sources} PUBLIC Creator::Assets PRIVATE pugixml::pugixml)
target_include_directories(creator_editing PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
creator_link_parts(creator_editing PUBLIC ai animation scripting)

set(installed_sources ${CMAKE_INSTALL_DATADIR}/creator/src)
add_library(creator_studio_sources INTERFACE)
add_library(Creator::StudioSources ALIAS creator_studio_sources)
set_target_properties(creator_studio_sources PROPERTIES EXPORT_NAME StudioSources)
target_link_libraries(creator_studio_sources INTERFACE Creator::Editing fmt::fmt)
target_include_directories(creator_studio_sources INTERFACE $<INSTALL_INTERFACE:${installed_sources}>)
foreach(source IN LISTS panel_sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE below)
    target_sources(creator_studio_sources INTERFACE $<BUILD_INTERFACE:${source}>
                                                    $<INSTALL_INTERFACE:${installed_sources}/studio/${below}>)
endforeach()
if(PROJECT_IS_TOP_LEVEL)
    install(DIRECTORY ./ DESTINATION ${installed_sources}/studio FILES_MATCHING PATTERN *.hpp)
    install(DIRECTORY ./ DESTINATION ${installed_sources}/studio FILES_MATCHING PATTERN *.cpp PATTERN model EXCLUDE)
endif()

if(CREATOR_WINDOW)
    creator_add_library(Studio SOURCES ${panel_sources} PUBLIC Creator::Editing CreatorSystem::imgui)
endif()

# The studio spends its time in the libraries below it, and full optimisation would double its long build.
foreach(target creator_editing creator_studio)
    if(TARGET ${target} AND NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endforeach()
