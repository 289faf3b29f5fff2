if(NOT CREATOR_SCRIPTING OR NOT CREATOR_APPS)
    return()
endif()

# A game references Outer, which needs Inner, which calls a native library.
set(libraries ${CMAKE_CURRENT_BINARY_DIR}/libraries)
add_library(answer MODULE libraries/answer.cpp)
creator_set_options(answer)
set_target_properties(answer PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${libraries}>)
creator_add_assembly(Inner SOURCES libraries/Inner.cs OUTPUT_DIRECTORY ${libraries})
creator_add_assembly(Outer SOURCES libraries/Outer.cs OUTPUT_DIRECTORY ${libraries} REFERENCES Inner)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(publish SOURCES ${sources} LINK Creator::Scripting COST 250)
creator_link_parts(test_publish PRIVATE import)
add_dependencies(test_publish creator answer Outer)
target_compile_definitions(test_publish PRIVATE TEST_LIBRARIES="${libraries}" TEST_CMAKE="${CMAKE_COMMAND}")
