hexarena_test(hex-record hexarena_sgf nlohmann_json::nlohmann_json TOOLS hex-record hex-tourney hex-engine)
