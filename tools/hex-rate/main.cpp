#include "tools/common/program.hpp"

int main(int argc, char** argv) {
    using namespace hexarena;
    const ToolCommand tool{
        .name = "hex-rate",
        .summary = "Elo ratings and reports, from game records, tournament databases, and "
                   "results as CSV, PGN or benzene's results file.",
        .examples = "hex-rate table results.csv\n"
                    "hex-rate report league.db -o league.html"};
    return run_tool(tool, subcommands_in_folder(), argc, argv);
}
