find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CREATOR_ASSET_LIBS REQUIRED yaml-0.1 uuid)

creator_add_library(Assets PUBLIC Creator::Scene Creator::Ai Creator::Animation
                    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ${CREATOR_ASSET_LIBS_LINK_LIBRARIES})
target_include_directories(creator_assets PRIVATE ${CREATOR_ASSET_LIBS_INCLUDE_DIRS})
