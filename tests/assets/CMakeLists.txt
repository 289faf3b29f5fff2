file(GLOB sources CONFIGURE_DEPENDS *.cpp)
creator_add_test(assets SOURCES ${sources} ${PROJECT_SOURCE_DIR}/fuzz/targets.cpp LINK Creator::Assets LABEL native COST 50)
target_include_directories(test_assets PRIVATE ${PROJECT_SOURCE_DIR})

if(TARGET creator)
    file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp)
    creator_add_test(asset_commands SOURCES ${sources} LINK Creator::Assets)
    add_dependencies(test_asset_commands creator)
endif()
