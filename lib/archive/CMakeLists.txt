hexarena_module(archive PUBLIC hexarena::source hexarena::draw hexarena::table
                PRIVATE hexarena::os nlohmann_json::nlohmann_json)
