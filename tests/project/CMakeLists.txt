hexarena_test(project fuzz_targets nlohmann_json::nlohmann_json
              TOOLS hex-analyze hex-engine hex-rate hex-record hex-tourney fake-engine)
string(REPLACE ";" "|" rows "${HEXARENA_ROWS}")
target_compile_definitions(test-project PRIVATE "HEXARENA_ROWS=\"${rows}\"")
