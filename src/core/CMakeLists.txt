find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

creator_add_library(Core PUBLIC glm::glm PRIVATE TBB::tbb Threads::Threads ${CMAKE_DL_LIBS} SEES)
creator_link_system_library(creator_core utf8proc utf8proc.h)

# oneTBB is not instrumented, so its inlined half must not be either. The jobs' bodies still are.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    set_source_files_properties(jobs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                                COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS CREATOR_THREAD_SANITIZER)
endif()
