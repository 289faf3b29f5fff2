# The header that the libraries share. It takes every library to have the same optimisation flags, which only holds for
# a build without any.

find_package(glm REQUIRED)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/src/empty.cpp CONTENT "")
add_library(creator_precompiled OBJECT ${PROJECT_BINARY_DIR}/src/empty.cpp)
creator_set_options(creator_precompiled)
target_link_libraries(creator_precompiled PRIVATE fmt::fmt glm::glm)
target_precompile_headers(creator_precompiled PRIVATE ${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp)
