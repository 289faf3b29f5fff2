find_package(hwy REQUIRED)

creator_add_library(Animation PUBLIC Creator::Scene PRIVATE hwy::hwy)
