# creator_deploy_managed(target) copies the script API, the compiler and the physics solver to lib/creator beside a
# host's executable, where they are looked for. The two can then move together.
function(creator_deploy_managed target)
    add_custom_target(${target}_managed ALL
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${CREATOR_MANAGED_DIR} $<TARGET_FILE_DIR:${target}>/lib/creator
        COMMENT "Copying lib/creator beside ${target}"
        VERBATIM)
    add_dependencies(${target}_managed ${target})
endfunction()
