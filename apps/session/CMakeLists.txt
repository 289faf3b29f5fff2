creator_add_library(Session PUBLIC Creator::Scene)
target_include_directories(creator_session PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
creator_link_parts(creator_session PUBLIC ai animation assets import scripting)
