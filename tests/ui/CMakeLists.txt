if(NOT TARGET Creator::Ui)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(ui SOURCES ${sources} LINK Creator::Ui Creator::Assets LABEL native)

if(TARGET creator AND TARGET Creator::Scripting)
    creator_add_test(ui_scripts SOURCES scripts/scripted_ui_test.cpp)
    add_dependencies(test_ui_scripts creator)
endif()
