if(TARGET creator AND CREATOR_SCRIPTING AND TARGET creator_physics AND TARGET creator_audio AND TARGET creator_ui)
    creator_add_test(manual)
    add_dependencies(test_manual creator)
endif()
