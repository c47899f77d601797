# The kinds of target. Each takes every .cpp file of the calling folder.

function(hexarena_add_sources target)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    target_sources(${target} PRIVATE ${sources})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                           -Wno-missing-field-initializers)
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
    target_include_directories(hexarena_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(hexarena_${name} PRIVATE fmt::fmt ${ARGN})
endfunction()

# hexarena_tool(NAME libraries...) defines the program bin/NAME.
function(hexarena_tool name)
    add_executable(${name})
    hexarena_add_sources(${name})
    hexarena_check_types(${name})
    target_link_libraries(${name} PRIVATE hexarena::cli fmt::fmt ${ARGN})
    # Tools only parse options, and optimising CLI11 further is most of their build time.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()
