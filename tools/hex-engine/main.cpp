#include "lib/commands/engine/serve_gtp.hpp"
#include "lib/core/error.hpp"
#include "lib/search/mcts.hpp"
#include "tools/common/program.hpp"
#include "tools/common/value_options.hpp"

int main(int argc, char** argv) {
    using namespace hexarena;
    Program program("hex-engine", "A Hex engine that speaks GTP on standard input and output.",
                    "hex-engine --level greedy\n"
                    "hex-engine --playouts 50000 --seed 7 --swap\n"
                    "printf 'boardsize 7\\ngenmove b\\nshowboard\\n' | hex-engine");
    SparringOptions options;

    CLI::App& command = program.only_command([&] {
        if (options.strength.playouts && options.strength.level != Level::mcts) {
            throw UsageError("--playouts applies only to --level mcts");
        }
        serve_gtp(options);
        return 0;
    });
    add_choice(command, "--level", options.strength.level, Level::random,
               {"random", "greedy", "mcts"}, "How it plays (default: mcts)");
    add_number(command, "--playouts", options.strength.playouts, std::int64_t{1}, most_playouts,
               "N",
               "Playouts for each move (default: as the clock allows, or " +
                   std::to_string(Strength::default_playouts) + " without one)");
    command.add_option("--seed", options.seed, "The same seed and commands give the same moves")
        ->type_name("N")
        ->capture_default_str();
    command.add_flag("--swap", options.swap, "Play with the swap rule");
    return program.run(argc, argv);
}
