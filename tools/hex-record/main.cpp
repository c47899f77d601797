#include "tools/common/program.hpp"

int main(int argc, char** argv) {
    using namespace hexarena;
    const ToolCommand tool(
        "hex-record", "Validate, convert and draw records of Hex games",
        "hex-record validate games/\nhex-record convert export.txt --to sgf -o games.sgf\n"
        "hex-record show games.sgf --game 2\nhex-record render games.sgf -o game.svg");
    return run_tool(tool, subcommands_in_folder(), argc, argv);
}
