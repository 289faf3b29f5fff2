if(TARGET creator_editing)
    creator_add_test(studio LABEL native LINK Creator::Editing)
endif()
