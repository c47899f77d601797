#include "tools/common/program.hpp"

int main(int argc, char** argv) {
    using namespace hexarena;
    const ToolCommand tool("hex-tourney", "Runs refereed tournaments between Hex engines.",
                           "hex-tourney run league.json --db league.db\n"
                           "hex-tourney run --engine 'a=hex-engine --level greedy' --engine "
                           "'b=hex-engine' --games 20\n"
                           "hex-tourney status league.db\n"
                           "hex-tourney check ./my-engine --gtp");
    return run_tool(tool, subcommands_in_folder(), argc, argv);
}
