find_package(nlohmann_json REQUIRED)

creator_add_library(Project PUBLIC Creator::Scene PRIVATE nlohmann_json::nlohmann_json SEES core)
creator_link_system_library(creator_project yaml yaml.h)
creator_link_system_library(creator_project uuid uuid/uuid.h)
