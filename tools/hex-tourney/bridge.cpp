#include "lib/search/sparring/bridge.hpp"

#include <random>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/game/play/referee.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/serve_gtp.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

struct BridgeOptions {
    EngineFlags engine;
    double timeout = GameTerms::default_move_timeout.count();
};

int run_bridge(const BridgeOptions& options) {
    const auto engine = engine_and_rules(options.engine);
    const EngineSpec& spec = engine.first;
    bool needs_warning = protocol_of(spec).abilities.openings == OpeningSupport::none;
    Bridge bridge({
        // Its own name could be that of a dialect, which the bridge does not speak.
        .name = fmt::format("{} ({})", spec.name, spec.protocol),
        .rules = engine.second,
        .move_timeout = Seconds(options.timeout),
        .make_player = [&] { return start_engine(spec, std::random_device()()); },
        .obstacle_to = [&](const Rules& rules) { return protocol_of(spec).obstacle_to(rules); },
        .on_dictated_stones =
            [&] {
                if (std::exchange(needs_warning, false)) {
                    print_notice(fmt::format(
                        "The protocol {} cannot tell an agent of stones that were placed for it. "
                        "It is shown the whole board, but will go wrong if it keeps its own.",
                        spec.protocol));
                }
            },
        .on_fault =
            [](Player& player, const PlayerFault&) {
                const std::string tail =
                    describe_error_tail(dynamic_cast<RunningEngine&>(player).error_tail());
                if (!tail.empty()) {
                    print_notice(std::string(trim(tail)));
                }
            },
    });
    GtpEngine server(bridge);
    serve_gtp(server);
    return 0;
}

} // namespace

ToolCommand bridge_command() {
    ToolCommand command("bridge", 90,
                        "Present an engine of any protocol as GTP, for HexGui and hex-analyze",
                        "hex-tourney bridge --protocol manchester python3 agents/Group7/Agent.py");
    auto& options = command.runs(run_bridge);
    add_engine_flags(command, options.engine, "The engine and its arguments, after our options");
    command.number("--timeout", options.timeout, 0.001, 1e6, "SECONDS",
                   "The longest that a move may take (default: 600)");
    return command;
}

} // namespace hexarena
