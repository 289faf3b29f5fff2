if(NOT TARGET creator_scripting)
    return()
endif()

file(GLOB host_sources CONFIGURE_DEPENDS host/*.cs)
file(GLOB script_sources CONFIGURE_DEPENDS scripts/*.cs)
creator_add_assembly(TestHost SCRIPTS SOURCES ${host_sources})
creator_add_assembly(TestScripts SCRIPTS SOURCES ${script_sources})

creator_add_test(scripting LINK Creator::Scripting Creator::Assets COST 90)
target_compile_definitions(test_scripting PRIVATE TEST_ASSEMBLIES="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(test_scripting TestHost TestScripts)
if(TARGET creator)
    add_dependencies(test_scripting creator)
endif()

add_test(NAME generator COMMAND ${CREATOR_DOTNET_ROOT}/dotnet test ${PROJECT_SOURCE_DIR}/managed/Generator.Tests --nologo
                                -maxCpuCount:1 -p:UseSharedCompilation=true --artifacts-path ${PROJECT_BINARY_DIR}/dotnet)
set_tests_properties(generator PROPERTIES COST 60 TIMEOUT 600
                     ENVIRONMENT "DOTNET_CLI_TELEMETRY_OPTOUT=1;DOTNET_TieredPGO=0;DOTNET_gcServer=0")
