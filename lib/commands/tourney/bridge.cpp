#include "lib/search/sparring/bridge.hpp"

#include <random>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/commands/engine/commands.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {

int run_bridge(const EngineFlags& flags, Seconds move_timeout) {
    const auto engine = engine_and_rules(flags);
    const EngineSpec& spec = engine.first;
    bool needs_warning = protocol_of(spec).abilities.openings == OpeningSupport::none;
    Bridge bridge({
        // Its own name could be that of a dialect, which the bridge does not speak.
        .name = fmt::format("{} ({})", spec.name, spec.protocol),
        .rules = engine.second,
        .move_timeout = move_timeout,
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

} // namespace hexarena
