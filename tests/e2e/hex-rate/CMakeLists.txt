hexarena_test(hex-rate hexarena_table hexarena_text nlohmann_json::nlohmann_json
              TOOLS hex-rate hex-record hex-tourney hex-engine)
