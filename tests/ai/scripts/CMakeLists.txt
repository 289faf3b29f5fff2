if(NOT TARGET creator_scripting)
    return()
endif()

creator_add_assembly(TreeNodes SCRIPTS SOURCES nodes/Nodes.cs)
creator_add_assembly(TreeNodesBefore SCRIPTS SOURCES before/Before.cs)
creator_add_assembly(TreeNodesAfter SCRIPTS SOURCES after/After.cs)

creator_add_test(tree_scripts LINK Creator::Scripting Creator::Assets)
target_compile_definitions(test_tree_scripts PRIVATE TEST_ASSEMBLIES="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(test_tree_scripts TreeNodes TreeNodesBefore TreeNodesAfter)
