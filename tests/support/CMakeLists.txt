add_library(test_support STATIC)
hexarena_add_sources(test_support)
target_link_libraries(test_support PUBLIC hexarena_process hexarena_rules hexarena_stats fmt::fmt
                      nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE HEXARENA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           HEXARENA_BINARY_DIR="${PROJECT_BINARY_DIR}")
