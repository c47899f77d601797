hexarena_test(hardening TOOLS hex-analyze hex-engine hex-rate hex-record hex-tourney)
target_compile_definitions(test-hardening PRIVATE HEXARENA_SANITIZED=${HEXARENA_SANITIZED})
