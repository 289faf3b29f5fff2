find_package(hwy REQUIRED)

creator_add_test(animation LINK Creator::Animation hwy::hwy LABEL native)
