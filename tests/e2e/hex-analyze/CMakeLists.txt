hexarena_test(hex-analyze hexarena::analysis nlohmann_json::nlohmann_json
              TOOLS hex-analyze hex-engine hex-record)
