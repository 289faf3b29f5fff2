find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

creator_add_module(Animation PRIVATE hwy::hwy nlohmann_json::nlohmann_json)
# Highway includes this file once for each instruction set.
set_source_files_properties(pose_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
creator_inline_across_files(creator_animation)
