# A program of your own on the installed library:
#   cmake -S examples/library -B swap-rate -DCMAKE_PREFIX_PATH=PREFIX && cmake --build swap-rate
cmake_minimum_required(VERSION 3.25)
project(SwapRate LANGUAGES CXX)

if(NOT TARGET hexarena::source)
    find_package(Hexarena REQUIRED)
endif()
add_executable(swap-rate swap_rate.cpp)
target_link_libraries(swap-rate PRIVATE hexarena::source)
