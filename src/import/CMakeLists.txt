find_package(assimp REQUIRED)

creator_add_library(Import PUBLIC Creator::Animation PRIVATE assimp::assimp)
