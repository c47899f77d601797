hexarena_test(e2e-cluster IN cluster hexarena_store TOOLS hex-tourney hex-engine fake-engine)
hexarena_test(e2e-course IN course hexarena_store nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3
              TOOLS hex-tourney hex-engine hex-record fake-engine odd-machine)
hexarena_test(hardening IN hardening TOOLS hex-analyze hex-engine hex-rate hex-record hex-tourney)
target_compile_definitions(test-hardening PRIVATE HEXARENA_SANITIZED=${HEXARENA_SANITIZED})
hexarena_test(hex-analyze IN hex-analyze hexarena_analysis hexarena_source nlohmann_json::nlohmann_json
              TOOLS hex-analyze hex-engine hex-record hex-tourney fake-engine)
hexarena_test(hex-rate IN hex-rate hexarena_store hexarena_table hexarena_text nlohmann_json::nlohmann_json SQLiteCpp
              TOOLS hex-rate hex-record hex-tourney hex-engine fake-engine)
hexarena_test(hex-record IN hex-record hexarena_sgf nlohmann_json::nlohmann_json TOOLS hex-record hex-tourney hex-engine)
hexarena_test(hex-tourney IN hex-tourney hexarena_store nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3
              TOOLS hex-tourney hex-engine hex-record hex-rate fake-engine odd-machine)
hexarena_test(e2e-protocols IN protocols hexarena_store nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3
              TOOLS hex-analyze hex-tourney hex-engine hex-record fake-engine)
