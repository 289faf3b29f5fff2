if(TARGET creator_scripting AND TARGET creator_session)
    creator_add_test(studio_scripts LINK Creator::Editing Creator::Session)
endif()
