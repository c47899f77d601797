add_executable(fake-engine)
hexarena_add_sources(fake-engine)
set_target_properties(fake-engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(fake-engine PRIVATE hexarena_rules)
