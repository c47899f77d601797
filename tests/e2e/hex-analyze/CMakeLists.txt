hexarena_test(hex-analyze hexarena_analysis hexarena_source nlohmann_json::nlohmann_json
              TOOLS hex-analyze hex-engine hex-record hex-tourney fake-engine)
