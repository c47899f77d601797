hexarena_module(cli IN common LAYER 5 EXCEPT files USES json os table PUBLIC CLI11::CLI11)
# This is a module of its own, so that hex-engine starts without loading SQLite and libarchive.
hexarena_module(cli_files IN common/files LAYER 5 USES cli process source)

hexarena_tool(hex-analyze cli_files analysis)
hexarena_tool(hex-engine sparring)
hexarena_tool(hex-rate cli_files report)
hexarena_tool(hex-record cli_files draw)
hexarena_tool(hex-tourney cli_files intake interface serve sparring)
target_link_libraries(hex-tourney PRIVATE range-v3::range-v3)
