hexarena_test(hex-rate hexarena::table hexarena::text nlohmann_json::nlohmann_json
              TOOLS hex-rate hex-record hex-tourney hex-engine)
