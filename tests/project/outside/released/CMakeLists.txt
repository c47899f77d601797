# A project on the installed library, which released_test.sh builds. RELEASE is a folder with the
# tools/ and examples/ of the release, and in uses/ the names that each of its targets offered.
cmake_minimum_required(VERSION 3.25)
project(Released LANGUAGES CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_UNITY_BUILD ON)
find_package(Hexarena REQUIRED)
find_package(CLI11 REQUIRED)

# A program for each released target, which links that target alone.
file(GLOB lists ${RELEASE}/uses/*.inc)
foreach(list IN LISTS lists)
    cmake_path(GET list STEM name)
    add_executable(uses-${name} uses.cpp)
    target_compile_definitions(uses-${name} PRIVATE RELEASED_NAMES="${list}")
    target_link_libraries(uses-${name} PRIVATE hexarena::${name})
endforeach()

add_subdirectory(${RELEASE}/examples/library example)

# The tools, on the targets that they linked.
function(released_tool name)
    file(GLOB sources ${RELEASE}/tools/${name}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE cli fmt::fmt ${ARGN})
endfunction()

file(GLOB sources ${RELEASE}/tools/common/*.cpp)
add_library(cli STATIC ${sources})
target_include_directories(cli PUBLIC ${RELEASE})
target_link_libraries(cli PUBLIC hexarena::core hexarena::hex hexarena::table CLI11::CLI11
                      PRIVATE hexarena::os hexarena::text fmt::fmt)
released_tool(hex-analyze hexarena::analysis)
released_tool(hex-engine hexarena::sparring)
released_tool(hex-rate hexarena::report)
released_tool(hex-record hexarena::archive)
released_tool(hex-tourney hexarena::cluster hexarena::source)
