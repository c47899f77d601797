# A shared library on the installed one, as a binding for another language would be. It has a file
# for each documented header, and takes in every object of Hexarena's, each of which must therefore
# be position-independent.
cmake_minimum_required(VERSION 3.25)
project(Plugin LANGUAGES CXX)
find_package(Hexarena REQUIRED)

add_library(plugin SHARED)
get_target_property(include_folder hexarena::hexarena INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB headers RELATIVE ${include_folder} ${include_folder}/hexarena/*.hpp)
foreach(header IN LISTS headers)
    file(WRITE ${PROJECT_BINARY_DIR}/${header}.cpp "#include <${header}>\n")
    target_sources(plugin PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()

file(GLOB archives ${Hexarena_DIR}/../../libhexarena_*.a)
target_link_libraries(plugin PRIVATE -Wl,--whole-archive ${archives} -Wl,--no-whole-archive
                      hexarena::hexarena)
