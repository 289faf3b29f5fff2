find_package(nlohmann_json REQUIRED)

creator_add_library(Session PUBLIC Creator::Modules PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(creator_session PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
creator_link_parts(creator_session PUBLIC import scripting audio)
