creator_add_benchmark(ai LINK Creator::Assets)

if(TARGET creator_scripting)
    creator_add_assembly(BenchNodes SCRIPTS)
    set_target_properties(BenchNodes PROPERTIES EXCLUDE_FROM_ALL ON)
    target_link_libraries(workloads_ai PUBLIC Creator::Scripting)
    target_compile_definitions(workloads_ai PRIVATE BENCH_NODES="$<TARGET_PROPERTY:BenchNodes,ASSEMBLY>")
    add_dependencies(workloads_ai BenchNodes)
endif()

# A static build of it links threads without looking for them.
find_package(Threads REQUIRED)
find_package(behaviortree_cpp QUIET)
if(TARGET BT::behaviortree_cpp)
    target_link_libraries(workloads_ai PUBLIC BT::behaviortree_cpp)
    target_compile_definitions(workloads_ai PRIVATE BENCH_BEHAVIORTREE_CPP)
endif()
