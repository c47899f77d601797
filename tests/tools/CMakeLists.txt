hexarena_test(tools hexarena_cli_files hexarena_draw hexarena_play)
# A tool is no library, so the part of it that is tested here is compiled again.
target_sources(test-tools PRIVATE ${PROJECT_SOURCE_DIR}/tools/hex-tourney/human_player.cpp)
