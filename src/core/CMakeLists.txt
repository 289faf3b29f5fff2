find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

creator_add_library(Core PUBLIC glm::glm PRIVATE TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})
