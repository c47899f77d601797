hexarena_test(hex-rate hexarena_store hexarena_table hexarena_text nlohmann_json::nlohmann_json SQLiteCpp
              TOOLS hex-rate hex-record hex-tourney hex-engine fake-engine)
