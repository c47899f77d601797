hexarena_module(report USES rating source status)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page_files.cpp DEPENDS ${page_files} embed_page.cmake
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp -P embed_page.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(hexarena_report PRIVATE page_files.cpp)
set_source_files_properties(page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
