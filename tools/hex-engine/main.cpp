#include <cstdint>
#include <string>

#include "lib/base/core/error.hpp"
#include "lib/search/mcts.hpp"
#include "lib/search/sparring/gtp_engine.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/common/serve_gtp.hpp"

namespace hexarena {
namespace {

void add_sparring_options(CLI::App& command, SparringOptions& options) {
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
}

int run_sparring_engine(const SparringOptions& options) {
    if (options.strength.playouts && options.strength.level != Level::mcts) {
        throw UsageError("--playouts applies only to --level mcts");
    }
    GtpEngine engine(options);
    serve_gtp(engine);
    return 0;
}

} // namespace
} // namespace hexarena

int main(int argc, char** argv) {
    using namespace hexarena;
    const ToolCommand tool{.name = "hex-engine",
                           .summary = "A Hex engine that speaks GTP on standard input and output.",
                           .examples =
                               "hex-engine --level greedy\n"
                               "hex-engine --playouts 50000 --seed 7 --swap\n"
                               "printf 'boardsize 7\\ngenmove b\\nshowboard\\n' | hex-engine",
                           .define = options_and_work(add_sparring_options, run_sparring_engine)};
    return run_tool(tool, {}, argc, argv);
}
