add_subdirectory(tally)
creator_skip_optimisation(creator_tally)

if(CREATOR_SCRIPTING)
    creator_add_assembly(Counting SCRIPTS SOURCES Counting.cs MODULES Tally)
    creator_add_test(modules SOURCES modules_test.cpp LINK Creator::Tally Creator::Scripting COST 40)
    target_compile_definitions(test_modules PRIVATE COUNTING_ASSEMBLY="$<TARGET_PROPERTY:Counting,ASSEMBLY>")
    add_dependencies(test_modules Counting)
endif()
