hexarena_module(analysis PUBLIC hexarena::archive hexarena::job hexarena::search hexarena::stats
                PRIVATE hexarena::rating nlohmann_json::nlohmann_json)
