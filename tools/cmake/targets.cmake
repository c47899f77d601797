# The kinds of target. Each takes every .cpp file of the calling folder.

function(hexarena_add_sources target)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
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

# hexarena_module(NAME [PUBLIC|PRIVATE libraries...]) defines hexarena::NAME.
function(hexarena_module name)
    add_library(hexarena_${name} STATIC)
    add_library(hexarena::${name} ALIAS hexarena_${name})
    hexarena_add_sources(hexarena_${name})
    hexarena_check_types(hexarena_${name})
    target_compile_features(hexarena_${name} PUBLIC cxx_std_20)
    target_include_directories(hexarena_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/hexarena>)
    target_link_libraries(hexarena_${name} PRIVATE fmt::fmt ${ARGN})
    if(NOT name STREQUAL cli)
        set_target_properties(hexarena_${name} PROPERTIES EXPORT_NAME ${name})
        install(TARGETS hexarena_${name} EXPORT Hexarena COMPONENT library)
    endif()
endfunction()

# hexarena_tool(NAME libraries...) defines the program bin/NAME.
function(hexarena_tool name)
    add_executable(${name})
    hexarena_add_sources(${name})
    hexarena_check_types(${name})
    target_link_libraries(${name} PRIVATE hexarena::cli fmt::fmt ${ARGN})
    # Tools only parse options, and optimising CLI11 further is most of their build time.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-Og>)

    add_custom_command(TARGET ${name} POST_BUILD
                       COMMAND ${name} --manual-page > ${name}.1
                       COMMAND ${name} --bash-completion > ${name}.bash)
    install(TARGETS ${name} COMPONENT tools)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
            COMPONENT tools)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.bash RENAME ${name} COMPONENT tools
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()
