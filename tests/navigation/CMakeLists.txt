if(NOT TARGET Creator::Navigation)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(navigation SOURCES ${sources} LINK Creator::Navigation Creator::Assets LABEL native COST 30)

if(TARGET creator AND TARGET Creator::Scripting)
    creator_add_test(navigation_scripts SOURCES scripts/scripted_navigation_test.cpp)
    add_dependencies(test_navigation_scripts creator)
endif()
