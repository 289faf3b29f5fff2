find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(CREATOR_tinygltf_HEADERS tiny_gltf.h REQUIRED)

creator_add_library(Import SEES core PUBLIC Creator::Animation PRIVATE assimp::assimp nlohmann_json::nlohmann_json)
target_include_directories(creator_import SYSTEM PRIVATE ${CREATOR_tinygltf_HEADERS})
set_source_files_properties(gltf/parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
creator_link_system_library(creator_import xxhash xxhash.h)
creator_link_system_library(creator_import z zlib.h)
