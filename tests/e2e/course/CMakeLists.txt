hexarena_test(e2e-course hexarena_store nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3
              TOOLS hex-tourney hex-engine hex-record fake-engine odd-machine)
