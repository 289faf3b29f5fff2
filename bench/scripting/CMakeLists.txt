if(NOT TARGET creator_scripting)
    return()
endif()

creator_add_assembly(BenchScripts SCRIPTS)
set_target_properties(BenchScripts PROPERTIES EXCLUDE_FROM_ALL ON)

creator_add_benchmark(scripting LINK Creator::Scripting)
target_compile_definitions(workloads_scripting PRIVATE BENCH_SCRIPTS="$<TARGET_PROPERTY:BenchScripts,ASSEMBLY>")
add_dependencies(workloads_scripting BenchScripts)
