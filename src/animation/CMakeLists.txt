find_package(hwy REQUIRED)

creator_add_library(Animation PUBLIC Creator::Scene PRIVATE hwy::hwy)
# Highway includes this file once for each instruction set.
set_source_files_properties(pose_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
