cmake_minimum_required(VERSION 3.25)
project(Hexarena VERSION 0.1.0 DESCRIPTION "Tournaments, records and ratings for the game of Hex"
        LANGUAGES CXX)

option(HEXARENA_TESTS "Build the tests and benchmarks" OFF)
option(HEXARENA_PYTHON "Build the Python package" ${HEXARENA_TESTS})
option(HEXARENA_WERROR "Treat warnings in the source as errors" OFF)
set(HEXARENA_SEARCH_OPTIONS "" CACHE STRING "Further compiler options for the solver and the search")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# A build type would override the level of optimisation that a packager has put in CXXFLAGS.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Each module is compiled as one unit, so that its headers and templates are compiled only once.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

include(GNUInstallDirs)
include(tools/cmake/build_dependencies.cmake)
include(tools/cmake/targets.cmake)

foreach(folder lib/base lib/game lib/search lib/engines lib/ratings lib/event lib/analysis lib/web
               lib/interface formats tools)
    add_subdirectory(${folder})
endforeach()
if(HEXARENA_PYTHON)
    add_subdirectory(lib/python)
endif()

include(tools/cmake/install.cmake)

if(HEXARENA_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples/library EXCLUDE_FROM_ALL) # for the linters
endif()
