#include "tools/hex-tourney/commands.hpp"

int main(int argc, char** argv) {
    hexarena::Program program("hex-tourney",
                              "Runs refereed tournaments between Hex engines that speak GTP.",
                              "hex-tourney run league.json --db league.db\n"
                              "hex-tourney run --engine 'a=hex-engine --level greedy' --engine "
                              "'b=hex-engine' --games 20\n"
                              "hex-tourney status league.db\n"
                              "hex-tourney check ./my-engine --gtp");
    hexarena::add_run_command(program);
    hexarena::add_inquiry_commands(program);
    hexarena::add_organiser_commands(program);
    hexarena::add_worker_command(program);
    return program.run(argc, argv);
}
