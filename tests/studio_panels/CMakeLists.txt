# Set CREATOR_TEST_IMGUI_DIR to the CMake package of another Dear ImGui to compile the panels against that one.
if(CREATOR_TEST_IMGUI_DIR)
    find_package(imgui REQUIRED PATHS ${CREATOR_TEST_IMGUI_DIR} NO_DEFAULT_PATH)
    creator_add_test(studio_panels LINK Creator::StudioSources imgui::imgui)
elseif(TARGET creator_studio)
    creator_add_test(studio_panels LINK Creator::Studio)
endif()
