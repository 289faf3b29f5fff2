if(TARGET creator_studio)
    creator_add_test(studio_window LINK Creator::Assets)
    add_dependencies(test_studio_window creator)
endif()
