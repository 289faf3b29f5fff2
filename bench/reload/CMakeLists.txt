if(CREATOR_SCRIPTING)
    creator_add_benchmark(reload LINK Creator::Scripting)
endif()
