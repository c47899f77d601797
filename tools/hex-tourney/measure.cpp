#include <filesystem>
#include <iostream>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "lib/base/os/interrupts.hpp"
#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/event/config/reference_scale.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/status/measurement.hpp"
#include "lib/interface/tournament.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-tourney/options.hpp"
#include "tools/hex-tourney/progress_display.hpp"

namespace hexarena {
namespace {

struct MeasureOptions {
    EngineFlags engine;
    std::optional<std::string> name;
    std::optional<int> games;
    std::optional<std::string> time;
    std::uint64_t seed = 1;
    int concurrency = 1;
    std::filesystem::path database;
    bool restart = false;
    bool quiet = false;
    OutputFormat format = OutputFormat::text;
};

TournamentConfig measuring_config(const MeasureOptions& options) {
    const auto [engine, rules] = engine_and_rules(options.engine);
    TournamentConfig config{.folder = std::filesystem::current_path(),
                            .concurrency = options.concurrency};
    config.rules.rules = rules;
    config.rules.seed = options.seed;
    config.time = options.time ? parse_time_control(*options.time) : config.time;
    PlayerConfig player = make_player("", {}, config.folder);
    player.entrant.engine = engine;
    player.entrant.engine.name = options.name.value_or(name_for(engine.launch.arguments, config));
    player.entrant.restart = options.restart;
    validate_player_name(player.entrant.engine.name, {});
    config.players.push_back(player);
    make_measurement(config, options.games);
    yield_to_protocol(config);
    validate(config);
    return config;
}

int run_measurement(const MeasureOptions& options) {
    const TournamentConfig config = measuring_config(options);
    const Tournament tournament(config, {options.database});
    Interrupts interrupts;
    const auto played = play_with_lines(tournament, options.database, options.quiet, interrupts);
    if (!played) {
        return interrupts.exit_status();
    }
    const TournamentStatus& status = *played;
    if (!status.is_complete() && interrupts.exit_status() != 0) {
        print_notice(options.database.empty() ? "Stopped. With --db, a measurement can be resumed."
                                              : "Stopped. Run the same command to go on.");
        return interrupts.exit_status();
    }
    const Measurement measurement = measurement_of(status, config);
    if (options.format == OutputFormat::json) {
        write_json(measurement_json(measurement));
    } else {
        std::cout << citation(measurement) << '\n';
    }
    return 0;
}

} // namespace

ToolCommand measure_command() {
    ToolCommand command("measure", 85, "Place an engine on the reference scale",
                        "hex-tourney measure --board 7 hex-engine --level greedy\n"
                        "hex-tourney measure --protocol python --db net.db python3 net.py");
    auto& options = command.runs(run_measurement);
    add_engine_flags(command, options.engine, "The engine and its arguments, after our options");
    command.app()->remove_option(command.find("--no-swap"));
    command.option("--name", options.name, "NAME", "What to call it (default: its command)");
    command.number("--games", options.games, 2, most_games_a_pairing, "N",
                   "How many games to play (default: 200)");
    command.option("--time", options.time, "CLOCK", "Its clock, as in 300 or 5/move");
    command.option("--seed", options.seed, "N",
                   "Determines the rungs' moves and each {seed} (default: 1)");
    command.number("--concurrency", options.concurrency, 1, most_concurrent_games, "N",
                   "Games at once (default: 1)");
    command.flag("--restart", options.restart, "Start the engine afresh for each game");
    command.option("--db", options.database, "FILE", "Store the games, so that it can be resumed");
    command.flag("--quiet", options.quiet, "Show faults and warnings, and no progress");
    command.format(options.format);
    return command;
}

} // namespace hexarena
