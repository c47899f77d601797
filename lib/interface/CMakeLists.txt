# The documented interface, which docs/library.md describes.

# Its one class joins a run to the page, of which the run knows nothing.
hexarena_module(interface LAYER 4 USES config report run status)

set(stage ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${PROJECT_BINARY_DIR}/include/hexarena
    -P ${PROJECT_SOURCE_DIR}/tools/cmake/stage_headers.cmake)
execute_process(COMMAND ${stage} COMMAND_ERROR_IS_FATAL ANY) # For editors and linters.
add_custom_target(hexarena_headers ALL COMMAND ${stage} VERBATIM)

add_dependencies(hexarena_library hexarena_headers)

hexarena_public_target(records draw games os)
hexarena_public_target(hexarena draw interface)
