hexarena_test(e2e-protocols hexarena_store nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3
              TOOLS hex-analyze hex-tourney hex-engine hex-record fake-engine)
