hexarena_test(hardening TOOLS hex-analyze hex-engine hex-rate hex-record hex-tourney)
string(FIND "${CMAKE_CXX_FLAGS}" -fsanitize sanitizer_flag)
target_compile_definitions(test-hardening PRIVATE
                           HEXARENA_SANITIZED=$<NOT:$<EQUAL:${sanitizer_flag},-1>>)
