hexarena_module(rating PUBLIC hexarena::games hexarena::source hexarena::stats hexarena::store
                hexarena::table nlohmann_json::nlohmann_json PRIVATE hexarena::os)
