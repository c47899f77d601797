add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC hexarena_analysis hexarena_executors hexarena_config hexarena_games
    hexarena_intake hexarena_run hexarena_sparring)

# Only clang can link it: see tests/fuzz/run.sh.
add_executable(fuzz EXCLUDE_FROM_ALL main.cpp)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(fuzz PRIVATE fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
