if(NOT TARGET Creator::Physics)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(physics SOURCES ${sources} LINK Creator::Physics Creator::Animation LABEL native)

if(TARGET creator AND TARGET Creator::Scripting)
    creator_add_test(physics_scripts SOURCES scripts/scripted_physics_test.cpp COST 40)
    add_dependencies(test_physics_scripts creator)
endif()
