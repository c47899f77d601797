# The kinds of target. Each takes the .cpp files in the calling folder and one level below.

# Builds all that `cmake --install` needs beside the tools.
add_custom_target(hexarena_library)

function(hexarena_add_sources target)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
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

# For code whose speed does not matter. Optimising it fully would be much of the build's time.
function(hexarena_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

# hexarena_layer(NUMBER folders...) adds the modules of one layer.
function(hexarena_layer layer)
    foreach(folder IN LISTS ARGN)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Links modules to a target, and notes them for the test of the layers.
function(hexarena_use_modules target name)
    foreach(module IN LISTS ARGN)
        if(NOT TARGET hexarena_${module})
            message(FATAL_ERROR "${name} uses ${module}, which is not listed before it")
        endif()
        target_link_libraries(${target} PUBLIC hexarena_${module})
    endforeach()
    if(DEFINED layer)
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
        string(JOIN " " line ${layer} ${folder} ${name} ${ARGN})
        set_property(GLOBAL APPEND_STRING PROPERTY HEXARENA_MODULES "${line}\n")
    endif()
endfunction()

# hexarena_module(NAME [HOT] [USES modules...] [PUBLIC libraries...] [PRIVATE libraries...]) defines
# the internal target hexarena_NAME. Those of tools/ are not installed. HOT marks a module that
# benchmarks spend their time in, and only those are fully optimised.
function(hexarena_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;PUBLIC;PRIVATE")
    set(target hexarena_${name})
    add_library(${target} STATIC)
    hexarena_add_sources(${target})
    hexarena_check_types(${target})
    hexarena_use_modules(${target} ${name} ${arg_USES})
    if(NOT arg_HOT)
        hexarena_optimise_lightly(${target})
    endif()
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    # Otherwise position-independent code may not inline its own functions.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    # These consist of headers that none of ours includes, so users of the library need not have them.
    list(TRANSFORM arg_PRIVATE REPLACE "^(Boost|Eigen3|range-v3)::.*" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE fmt::fmt ${arg_PRIVATE})

    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
    if(NOT parent STREQUAL ${PROJECT_SOURCE_DIR}/tools)
        set_target_properties(${target} PROPERTIES EXPORT_NAME internal_${name})
        add_dependencies(hexarena_library ${target})
        install(TARGETS ${target} EXPORT Hexarena COMPONENT library)
    endif()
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

# hexarena_tool(NAME modules...) defines the program bin/NAME.
function(hexarena_tool name)
    add_executable(${name})
    hexarena_add_sources(${name})
    hexarena_check_types(${name})
    hexarena_use_modules(${name} ${name} cli ${ARGN})
    target_link_libraries(${name} PUBLIC fmt::fmt)
    hexarena_optimise_lightly(${name})

    add_custom_command(TARGET ${name} POST_BUILD
                       COMMAND ${name} --manual-page > ${name}.1
                       COMMAND ${name} --bash-completion > ${name}.bash)
    install(TARGETS ${name} COMPONENT tools)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
            COMPONENT tools)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.bash RENAME ${name} COMPONENT tools
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()
