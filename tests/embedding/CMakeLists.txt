if(TARGET creator AND CREATOR_SCRIPTING)
    creator_add_test(embedding SOURCES embedding_test.cpp)
    target_compile_definitions(test_embedding PRIVATE CREATOR_CXX_COMPILER="${CMAKE_CXX_COMPILER}")
    add_dependencies(test_embedding creator)
    # It takes the longest, so it starts first.
    set_tests_properties(embedding PROPERTIES COST 1000 TIMEOUT 1200)
endif()
