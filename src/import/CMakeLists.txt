find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)

creator_add_library(Import SEES core PUBLIC Creator::Animation PRIVATE assimp::assimp nlohmann_json::nlohmann_json)
