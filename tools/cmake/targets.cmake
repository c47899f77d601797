# The kinds of target.

# Builds all that `cmake --install` needs beside the tools.
add_custom_target(hexarena_library)

# hexarena_add_sources(TARGET [IN folder] [EXCEPT subfolders...]) takes the .cpp files in a folder,
# by default the calling one, and one level below.
function(hexarena_add_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "IN" "EXCEPT")
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${arg_IN} OUTPUT_VARIABLE folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*/*.cpp)
    foreach(subfolder IN LISTS arg_EXCEPT)
        file(GLOB others ${folder}/${subfolder}/*.cpp)
        list(REMOVE_ITEM sources "" ${others})
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                           -Wno-missing-field-initializers)
    # clang finds a deprecated call inside libstdc++ 12's stable_sort.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

function(hexarena_check_types target)
    if(HEXARENA_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Links modules to a target, and notes them for the test of the layers.
function(hexarena_use_modules target name layer subfolder)
    list(TRANSFORM ARGN PREPEND hexarena_ OUTPUT_VARIABLE modules)
    target_link_libraries(${target} PUBLIC ${modules})
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    cmake_path(APPEND folder ${subfolder})
    string(JOIN " " line ${layer} ${folder} ${name} ${ARGN})
    set_property(GLOBAL APPEND_STRING PROPERTY HEXARENA_MODULES "${line}\n")
endfunction()

# hexarena_module(NAME LAYER number [IN folder] [EXCEPT subfolders...] [USES modules...]
# [PUBLIC libraries...] [PRIVATE libraries...]) defines the internal target hexarena_NAME.
# docs/architecture.md has the layers. The modules of layer 5 are not installed.
function(hexarena_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LAYER;IN" "EXCEPT;USES;PUBLIC;PRIVATE")
    set(target hexarena_${name})
    add_library(${target} STATIC)
    hexarena_add_sources(${target} IN ${arg_IN} EXCEPT ${arg_EXCEPT})
    hexarena_check_types(${target})
    hexarena_use_modules(${target} ${name} ${arg_LAYER} "${arg_IN}" ${arg_USES})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    # Otherwise position-independent code may not inline its own functions.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    # These consist of headers that none of ours includes, so users of the library need not have them.
    list(TRANSFORM arg_PRIVATE REPLACE "^(Boost|Eigen3|range-v3)::.*" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE fmt::fmt ${arg_PRIVATE})

    if(arg_LAYER LESS 5)
        set_target_properties(${target} PROPERTIES EXPORT_NAME internal_${name})
        add_dependencies(hexarena_library ${target})
        install(TARGETS ${target} EXPORT Hexarena COMPONENT library)
    endif()
endfunction()

# hexarena_embed(MODULE script files...) adds the source that a CMake script makes of the files.
function(hexarena_embed module script)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${module}_embedded.cpp)
    cmake_path(GET script PARENT_PATH folder)
    add_custom_command(OUTPUT ${output} DEPENDS ${script} ${ARGN} WORKING_DIRECTORY ${folder}
                       COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -P ${script})
    target_sources(hexarena_${module} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# hexarena_public_target(NAME modules...) defines and installs hexarena::NAME.
function(hexarena_public_target name)
    set(target hexarena_public_${name})
    add_library(${target} INTERFACE)
    add_library(hexarena::${name} ALIAS ${target})
    target_include_directories(${target} INTERFACE
                               $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    list(TRANSFORM ARGN PREPEND hexarena_ OUTPUT_VARIABLE modules)
    target_link_libraries(${target} INTERFACE ${modules})
    add_dependencies(${target} hexarena_headers)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT Hexarena COMPONENT library)
endfunction()

# Defines subcommands_in_folder() for a tool, as tools/common/program.hpp describes.
function(hexarena_list_subcommands tool)
    file(GLOB files CONFIGURE_DEPENDS ${tool}/*.cpp ${tool}/*.hpp)
    set(declarations "")
    set(calls "")
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        cmake_path(REPLACE_EXTENSION file hpp OUTPUT_VARIABLE header)
        if(NOT header IN_LIST files AND NOT name STREQUAL main)
            string(APPEND declarations "ToolCommand ${name}_command();\n")
            string(APPEND calls "${name}_command(), ")
        endif()
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${tool}_subcommands.cpp)
    file(CONFIGURE OUTPUT ${output} CONTENT [[
#include "tools/common/program.hpp"
namespace hexarena {
${declarations}
std::vector<ToolCommand> subcommands_in_folder() { return {${calls}}; }
}
]])
    target_sources(${tool} PRIVATE ${output})
endfunction()

# hexarena_tool(NAME modules...) makes the program bin/NAME of the folder NAME.
function(hexarena_tool name)
    add_executable(${name})
    hexarena_add_sources(${name} IN ${name})
    hexarena_list_subcommands(${name})
    hexarena_check_types(${name})
    hexarena_use_modules(${name} ${name} 5 ${name} cli ${ARGN})
    target_link_libraries(${name} PUBLIC fmt::fmt)

    add_custom_command(TARGET ${name} POST_BUILD
                       COMMAND ${name} --manual-page > ${name}.1
                       COMMAND ${name} --bash-completion > ${name}.bash)
    install(TARGETS ${name} COMPONENT tools)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
            COMPONENT tools)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.bash RENAME ${name} COMPONENT tools
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()
