hexarena_module(engine HOT USES gtp process values)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *.py *.cjs)
add_custom_command(OUTPUT scripts.cpp DEPENDS ${scripts} embed_scripts.cmake
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/scripts.cpp -P embed_scripts.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(hexarena_engine PRIVATE scripts.cpp)
set_source_files_properties(scripts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
