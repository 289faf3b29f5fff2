creator_add_assembly(TreeNodes SCRIPTS SOURCES nodes/Nodes.cs)
creator_add_assembly(TreeNodesBefore SCRIPTS SOURCES before/Before.cs)
creator_add_assembly(TreeNodesAfter SCRIPTS SOURCES after/After.cs)

creator_add_test(ai_scripts LINK Creator::Scripting Creator::Assets)
target_compile_definitions(test_ai_scripts PRIVATE TEST_ASSEMBLIES="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(test_ai_scripts TreeNodes TreeNodesBefore TreeNodesAfter)
