hexarena_test(tools hexarena_cli_files hexarena_draw hexarena_play)
# A tool is no library, so the parts of it that are tested here are compiled again.
target_sources(test-tools PRIVATE ${PROJECT_SOURCE_DIR}/tools/hex-analyze/moves_option.cpp
                                  ${PROJECT_SOURCE_DIR}/tools/hex-tourney/human_player.cpp)
