if(NOT TARGET creator)
    return()
endif()

creator_add_test(tree_command)
add_dependencies(test_tree_command creator)
