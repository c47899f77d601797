hexarena_module(config PUBLIC hexarena::store
                PRIVATE hexarena::search hexarena::source nlohmann_json::nlohmann_json)
