creator_add_assembly(Retarget EXECUTABLE RUNTIME_CONFIG ../Compiler/runtimeconfig.json
                     OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
