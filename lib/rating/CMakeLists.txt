hexarena_module(rating PUBLIC hexarena::record hexarena::stats hexarena::table
                nlohmann_json::nlohmann_json)
