creator_add_library(Session PUBLIC Creator::Modules)
target_include_directories(creator_session PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
creator_link_parts(creator_session PUBLIC import scripting)
