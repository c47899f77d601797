hexarena_module(job PUBLIC hexarena::engine PRIVATE hexarena::search nlohmann_json::nlohmann_json)
