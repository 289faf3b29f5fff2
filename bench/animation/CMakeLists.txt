creator_add_benchmark(animation LINK Creator::Animation)

# ozz-animation installs no CMake package, and names its release libraries with _r.
find_path(OZZ_INCLUDE_DIR ozz/animation/runtime/sampling_job.h)
find_library(OZZ_OFFLINE_LIBRARY NAMES ozz_animation_offline ozz_animation_offline_r)
find_library(OZZ_ANIMATION_LIBRARY NAMES ozz_animation ozz_animation_r)
find_library(OZZ_BASE_LIBRARY NAMES ozz_base ozz_base_r)
if(OZZ_INCLUDE_DIR AND OZZ_OFFLINE_LIBRARY AND OZZ_ANIMATION_LIBRARY AND OZZ_BASE_LIBRARY)
    target_compile_definitions(workloads_animation PRIVATE CREATOR_WITH_OZZ)
    target_include_directories(workloads_animation SYSTEM PRIVATE ${OZZ_INCLUDE_DIR})
    target_link_libraries(workloads_animation PUBLIC ${OZZ_OFFLINE_LIBRARY} ${OZZ_ANIMATION_LIBRARY} ${OZZ_BASE_LIBRARY})
endif()
