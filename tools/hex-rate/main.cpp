#include "tools/common/program.hpp"

int main(int argc, char** argv) {
    using namespace hexarena;
    const ToolCommand tool("hex-rate",
                           "Elo ratings and reports, from game records, tournament databases, and "
                           "results as CSV, PGN or benzene's results file.",
                           "hex-rate table results.csv\n"
                           "hex-rate report league.db -o league.html");
    return run_tool(tool, subcommands_in_folder(), argc, argv);
}
