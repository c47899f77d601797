hexarena_test(hex-tourney hexarena_store nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3
              TOOLS hex-tourney hex-engine hex-record hex-rate fake-engine odd-machine)
