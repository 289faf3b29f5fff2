if(CREATOR_SCRIPTING)
    creator_add_assembly(FrameScripts SCRIPTS)
    set_target_properties(FrameScripts PROPERTIES EXCLUDE_FROM_ALL ON)

    creator_add_benchmark(frame LINK Creator::Scripting)
    target_compile_definitions(workloads_frame PRIVATE FRAME_SCRIPTS="$<TARGET_PROPERTY:FrameScripts,ASSEMBLY>"
                                                       FRAME_GAME="${CMAKE_CURRENT_SOURCE_DIR}/game")
    add_dependencies(workloads_frame FrameScripts)
endif()
