set(sqlite hexarena_store SQLiteCpp SQLite::SQLite3)
set(tournament hex-tourney hex-engine fake-engine)

hexarena_test(e2e-cluster IN cluster hexarena_store TOOLS ${tournament})
hexarena_test(e2e-course IN course ${sqlite} TOOLS ${tournament} hex-record odd-machine)
hexarena_test(e2e-protocols IN protocols ${sqlite} TOOLS ${tournament} hex-analyze hex-record)
hexarena_test(hardening IN hardening TOOLS hex-analyze hex-engine hex-rate hex-record hex-tourney)
target_compile_definitions(test-hardening PRIVATE HEXARENA_SANITIZED=${HEXARENA_SANITIZED})
hexarena_test(hex-analyze IN hex-analyze hexarena_analysis hexarena_source
              TOOLS ${tournament} hex-analyze hex-record)
hexarena_test(hex-rate IN hex-rate ${sqlite} hexarena_table hexarena_text
              TOOLS ${tournament} hex-rate hex-record)
hexarena_test(hex-record IN hex-record hexarena_sgf
              TOOLS hex-record hex-tourney hex-engine hex-rate)
hexarena_test(hex-tourney IN hex-tourney ${sqlite} TOOLS ${tournament} hex-record hex-rate odd-machine)
