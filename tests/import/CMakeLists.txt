if(TARGET Creator::Import)
    find_package(nlohmann_json REQUIRED)
    creator_folder_sources(sources)
    creator_add_test(import SOURCES ${sources} ${PROJECT_SOURCE_DIR}/fuzz/model_targets.cpp
                     LINK Creator::Import Creator::Assets nlohmann_json::nlohmann_json CreatorSystem::z LABEL native)
    target_include_directories(test_import PRIVATE ${PROJECT_SOURCE_DIR})
endif()
