#include "lib/core/error.hpp"
#include "lib/search/mcts.hpp"
#include "lib/sparring/gtp_engine.hpp"
#include "tools/common/program.hpp"

int main(int argc, char** argv) {
    using namespace hexarena;
    Program program("hex-engine", "A Hex engine that speaks GTP on standard input and output.",
                    "hex-engine --level greedy\n"
                    "hex-engine --playouts 50000 --seed 7 --swap\n"
                    "printf 'boardsize 7\\ngenmove b\\nshowboard\\n' | hex-engine");
    SparringOptions options;
    std::string level = "mcts";
    CLI::App& command = program.only_command([&] {
        options.strength.level = parse_level(level).value();
        if (options.strength.playouts && options.strength.level != Level::mcts) {
            throw UsageError("--playouts applies only to --level mcts");
        }
        serve_gtp(options);
        return 0;
    });
    command.add_option("--level", level, "How it plays")
        ->check(CLI::IsMember({"random", "greedy", "mcts"}))
        ->capture_default_str();
    command
        .add_option("--playouts", options.strength.playouts,
                    "Playouts for each move (default: as the clock allows, or " +
                        std::to_string(Strength::default_playouts) + " without one)")
        ->check(CLI::Range(std::int64_t{1}, most_playouts));
    command.add_option("--seed", options.seed, "The same seed and commands give the same moves")
        ->capture_default_str();
    command.add_flag("--swap", options.swap, "Play with the swap rule");
    return program.run(argc, argv);
}
