cmake_minimum_required(VERSION 3.22)
project(Embed LANGUAGES CXX)

find_package(Creator REQUIRED COMPONENTS Scripting)

# The host's own C# API. Game scripts use it, and it outlives their reloads.
creator_add_assembly(EmbedApi SCRIPTS SOURCES managed/EmbedApi.cs)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE Creator::Scripting)
target_compile_definitions(embed PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/game")
add_dependencies(embed EmbedApi)
creator_deploy_managed(embed)
