#include <cstdint>
#include <string>

#include "lib/base/core/error.hpp"
#include "lib/search/mcts.hpp"
#include "lib/search/rungs/rungs.hpp"
#include "lib/search/sparring/gtp_engine.hpp"
#include "tools/common/program.hpp"
#include "tools/common/serve_gtp.hpp"

namespace hexarena {
namespace {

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
    ToolCommand command("hex-engine", "A Hex engine that speaks GTP on standard input and output.",
                        "hex-engine --level greedy\n"
                        "hex-engine --playouts 50000 --seed 7 --swap\n"
                        "printf 'boardsize 7\\ngenmove b\\nshowboard\\n' | hex-engine");
    auto& options = command.runs(run_sparring_engine);
    command.choice("--level", options.strength.level, Level::random, {"random", "greedy", "mcts"},
                   "How it plays (default: mcts)");
    command.number("--playouts", options.strength.playouts, std::int64_t{1}, most_playouts, "N",
                   "Playouts for each move (default: as the clock allows, or " +
                       std::to_string(Strength::default_playouts) + " without one)");
    command
        .number("--rung", options.strength.rung, 0, top_rung, "N",
                "Play as this frozen player of the reference scale; 0 is random")
        ->excludes("--level")
        ->excludes("--playouts");
    command.option("--seed", options.seed, "N", "The same seed and commands give the same moves")
        ->capture_default_str();
    command.flag("--swap", options.swap, "Play with the swap rule");
    return run_tool(command, {}, argc, argv);
}
