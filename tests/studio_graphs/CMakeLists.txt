if(TARGET creator_editing)
    creator_add_test(studio_graphs LABEL native LINK Creator::Editing)
endif()
