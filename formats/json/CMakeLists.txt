hexarena_module(json PUBLIC nlohmann_json::nlohmann_json)
