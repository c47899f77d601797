hexarena_module(store PUBLIC hexarena::job hexarena::schedule
                PRIVATE SQLiteCpp SQLite::SQLite3 nlohmann_json::nlohmann_json)
