if(TARGET creator AND TARGET Creator::Scripting AND TARGET Creator::Import)
    creator_add_test(animation_scripts)
    add_dependencies(test_animation_scripts creator)
endif()
