cmake_minimum_required(VERSION 3.25)
project(Hexarena VERSION 0.1.0 DESCRIPTION "Tournaments, records and ratings for the game of Hex"
        LANGUAGES CXX)

option(HEXARENA_TESTS "Build the tests and benchmarks" OFF)
option(HEXARENA_WERROR "Treat warnings in the source as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(tools/cmake/build_dependencies.cmake)
include(tools/cmake/targets.cmake)

# A module may include only modules of earlier rows; tests/project checks that.
set(HEXARENA_ROWS
    "lib/core"
    "lib/hex lib/stats lib/os"
    "formats/text"
    "formats/gtp formats/sgf formats/table"
    "lib/record"
    "lib/search lib/draw"
    "lib/play lib/schedule lib/sparring"
    "formats/games"
    "lib/engine"
    "lib/job"
    "lib/store"
    "lib/source"
    "lib/archive lib/rating lib/config"
    "lib/tournament lib/analysis"
    "lib/cluster lib/report"
    "tools/common"
    "tools/hex-analyze tools/hex-engine tools/hex-rate tools/hex-record tools/hex-tourney")

foreach(row IN LISTS HEXARENA_ROWS)
    separate_arguments(row)
    foreach(module IN LISTS row)
        if(EXISTS ${PROJECT_SOURCE_DIR}/${module}/CMakeLists.txt)
            add_subdirectory(${module})
        endif()
    endforeach()
endforeach()

include(tools/cmake/install.cmake)

if(HEXARENA_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples/library EXCLUDE_FROM_ALL) # for the linters
endif()
