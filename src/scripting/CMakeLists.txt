creator_find_dotnet_sdk()
creator_newest_match(hosting_headers "${CREATOR_DOTNET_ROOT}/packs/Microsoft.NETCore.App.Host.*/10.*/runtimes/*/native")
if(NOT hosting_headers)
    message(FATAL_ERROR "The .NET SDK in ${CREATOR_DOTNET_ROOT} lacks its hosting headers. Install dotnet-apphost-pack-10.0.")
endif()

creator_add_library(Scripting PUBLIC Creator::Project SEES core scene assets)
creator_link_system_library(creator_scripting xxhash xxhash.h)
target_include_directories(creator_scripting SYSTEM PRIVATE ${hosting_headers})
set_source_files_properties(locations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
    "CREATOR_BUILT_MANAGED_DIR=\"${CREATOR_MANAGED_DIR}\";CREATOR_BUILT_DOTNET_ROOT=\"${CREATOR_DOTNET_ROOT}\"")
add_dependencies(creator_scripting creator_managed)
