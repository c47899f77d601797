#include "tools/common/program.hpp"

int main(int argc, char** argv) {
    using namespace hexarena;
    const ToolCommand tool("hex-analyze", "Solve Hex positions, review games and study openings",
                           "hex-analyze solve --board 5 --all\n"
                           "hex-analyze review games.sgf -o reviewed.sgf\n"
                           "hex-analyze losses league.db --player mine -o mistakes.sgf\n"
                           "hex-analyze openings games/ --moves c2\n"
                           "hex-analyze book games/ --depth 2 -o openings.txt");
    return run_tool(tool, subcommands_in_folder(), argc, argv);
}
