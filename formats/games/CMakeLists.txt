hexarena_module(games PUBLIC hexarena::record hexarena::sgf
                PRIVATE hexarena::table nlohmann_json::nlohmann_json)
