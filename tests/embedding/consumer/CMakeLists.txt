# A C++-only host that takes Creator Runtime from the git repository CREATOR_URL.
cmake_minimum_required(VERSION 3.22)
project(Consumer LANGUAGES CXX)

set(CREATOR_SCRIPTING OFF CACHE BOOL "")
set(CREATOR_IMPORT OFF CACHE BOOL "")

include(FetchContent)
FetchContent_Declare(Creator GIT_REPOSITORY ${CREATOR_URL} GIT_TAG main)
FetchContent_MakeAvailable(Creator)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Creator::Assets)
