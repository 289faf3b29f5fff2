# The panels come in two forms: Creator::StudioSources compiles them into the target that links it, against that
# target's own Dear ImGui, and Creator::Studio is them built against the system's.
set(installed_sources ${CMAKE_INSTALL_DATADIR}/creator/src)
add_library(creator_studio_sources INTERFACE)
add_library(Creator::StudioSources ALIAS creator_studio_sources)
set_target_properties(creator_studio_sources PROPERTIES EXPORT_NAME StudioSources)
target_link_libraries(creator_studio_sources INTERFACE Creator::Editing fmt::fmt)
target_include_directories(creator_studio_sources INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>
                                                            $<INSTALL_INTERFACE:${installed_sources}>)
creator_folder_sources(panel_sources)
foreach(source IN LISTS panel_sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE below)
    target_sources(creator_studio_sources INTERFACE $<BUILD_INTERFACE:${source}>
                                                    $<INSTALL_INTERFACE:${installed_sources}/studio/${below}>)
endforeach()
if(PROJECT_IS_TOP_LEVEL)
    install(DIRECTORY ./ DESTINATION ${installed_sources}/studio FILES_MATCHING PATTERN *.hpp PATTERN *.cpp)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/src/editing DESTINATION ${installed_sources} FILES_MATCHING PATTERN *.hpp)
endif()

if(CREATOR_WINDOW)
    creator_add_library(Studio PUBLIC Creator::Editing CreatorSystem::imgui SEES editing)
    target_include_directories(creator_studio PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
    # As for Creator::Editing.
    target_compile_options(creator_studio PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
endif()
