if(TARGET creator_studio)
    creator_add_benchmark(studio LINK Creator::Studio Creator::Session)
endif()
