find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

creator_add_library(Assets PUBLIC Creator::Scene Creator::Ai Creator::Animation
                    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
creator_link_system_library(creator_assets yaml yaml.h)
creator_link_system_library(creator_assets uuid uuid/uuid.h)
