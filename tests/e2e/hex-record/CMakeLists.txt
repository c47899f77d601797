hexarena_test(hex-record hexarena::sgf nlohmann_json::nlohmann_json TOOLS hex-record hex-tourney hex-engine)
