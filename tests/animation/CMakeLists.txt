find_package(hwy REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(animation SOURCES ${sources} LINK Creator::Assets hwy::hwy LABEL native)

if(TARGET creator AND TARGET Creator::Scripting AND TARGET Creator::Import)
    creator_add_test(animation_scripts SOURCES scripts/scripted_animators_test.cpp)
    add_dependencies(test_animation_scripts creator)
endif()
