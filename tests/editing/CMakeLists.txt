file(GLOB sources CONFIGURE_DEPENDS *.cpp ai/*.cpp animation/*.cpp)
creator_add_test(editing SOURCES ${sources} LINK Creator::Editing LABEL native)

if(TARGET creator_physics)
    creator_add_test(editing_physics SOURCES physics/colliders_test.cpp LINK Creator::Editing LABEL native)
endif()

if(TARGET creator_ui)
    creator_add_test(editing_ui SOURCES ui/rects_test.cpp LINK Creator::Editing LABEL native)
endif()

if(TARGET creator_scripting AND TARGET creator_session)
    creator_add_test(editing_scripts SOURCES scripts/scripts_test.cpp LINK Creator::Editing Creator::Session)
endif()
