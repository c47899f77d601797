hexarena_module(tournament PUBLIC hexarena::config hexarena::rating hexarena::table
                PRIVATE hexarena::source nlohmann_json::nlohmann_json range-v3::range-v3)
