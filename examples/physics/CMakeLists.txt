cmake_minimum_required(VERSION 3.22)
project(Physics LANGUAGES CXX)

find_package(Creator REQUIRED COMPONENTS Scripting)
find_package(Bullet REQUIRED)

creator_add_assembly(PhysicsApi SCRIPTS SOURCES managed/PhysicsApi.cs)

add_executable(physics main.cpp bullet_physics.cpp)
target_include_directories(physics SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(physics PRIVATE Creator::Scripting ${BULLET_LIBRARIES})
target_compile_definitions(physics PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/game")
add_dependencies(physics PhysicsApi)
creator_deploy_managed(physics)
