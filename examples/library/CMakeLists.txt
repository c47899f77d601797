# Programs of your own on the installed library:
#   cmake -S examples/library -B made -DCMAKE_PREFIX_PATH=PREFIX && cmake --build made
cmake_minimum_required(VERSION 3.25)
project(HexarenaExamples LANGUAGES CXX)

if(NOT TARGET hexarena::hexarena)
    find_package(Hexarena REQUIRED)
endif()

add_executable(to-sgf to_sgf.cpp)
target_link_libraries(to-sgf PRIVATE hexarena::records)

add_executable(swap-rate swap_rate.cpp)
target_link_libraries(swap-rate PRIVATE hexarena::hexarena)

add_executable(rate-games rate_games.cpp)
target_link_libraries(rate-games PRIVATE hexarena::hexarena)

add_executable(play-match play_match.cpp)
target_link_libraries(play-match PRIVATE hexarena::hexarena)
