#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/table/table.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/engines/entrants/check/engine_check.hpp"
#include "lib/engines/gtp/probe.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/config/opening_book.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/event/run/run_start.hpp"
#include "lib/game/play/clock.hpp"
#include "lib/game/play/referee.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/game/rules/side.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/hex-tourney/check_output.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

struct CheckOptions {
    EngineFlags engine; ///< Its command may instead be a tournament's file.
    std::optional<std::string> time;
    double timeout = 30;
    bool is_quick = false;
    std::optional<int> concurrency;
    std::vector<std::string> only;
    OutputFormat format = OutputFormat::text;
};

/// Without `--time` the engine is told a short time, so that the check is quick, and is held only
/// to `--timeout`.
GameTerms terms_of_check(const CheckOptions& options, const Rules& rules) {
    GameTerms terms{.rules = rules};
    if (options.time) {
        terms.time[Seat::first] = parse_time_control(*options.time);
    } else {
        terms.time[Seat::first] = {.byoyomi = Seconds(0.25)};
        terms.margin = Seconds(options.timeout);
    }
    if (!options.time || !terms.time[Seat::first].is_limited()) {
        terms.move_timeout[Seat::first] = Seconds(options.timeout);
    }
    return terms;
}

/// The games have shown what would cost it games in better words, if they found anything.
void add_probe_findings(EngineCheck& check, const ProbeReport& probe, const Rules& rules) {
    check.remarks = probe.remarks;
    if (!check.is_ready()) {
        return;
    }
    for (const std::string& fault : probe.faults) {
        if (rules.allows_swap()) {
            check.faults.push_back({.sentence = fault});
            check.untested.clear();
        } else {
            check.remarks.push_back(fault);
        }
    }
}

int check_one_engine(const CheckOptions& options) {
    if (options.concurrency || !options.only.empty()) {
        throw UsageError("--concurrency and --only apply to a tournament's file");
    }
    auto [spec, rules] = engine_and_rules(options.engine);
    spec.start_timeout = Seconds(options.timeout);
    std::optional<ProbeReport> probe;
    try {
        if (spec.protocol == "gtp") {
            probe =
                probe_engine(spec, options.engine.board ? std::optional(rules.size) : std::nullopt);
            rules.size = options.engine.board ? rules.size : board_for(*probe);
        }
    } catch (const SilentEngine& silence) {
        EngineReport(spec, rules, std::nullopt, options.format)
            .finish({.name = spec.name,
                     .protocol = spec.protocol,
                     .faults = {{.sentence = silence.what()}},
                     .advice = "if it does not speak GTP, name its protocol with --protocol"});
        return 1;
    }

    EngineReport report(spec, rules, probe, options.format);
    EngineCheck check =
        check_by_playing(spec, terms_of_check(options, rules),
                         {options.is_quick, std::bind_front(&EngineReport::show, &report)});
    if (probe) {
        add_probe_findings(check, *probe, rules);
    }
    report.finish(check);
    return check.is_ready() ? 0 : 1;
}

int check_tournament(const CheckOptions& options) {
    const EngineFlags& flags = options.engine;
    if (flags.protocol != "gtp" || !flags.entry.empty() || flags.dialect || !flags.setup.empty() ||
        flags.knows_no_swap) {
        throw UsageError("--protocol, --entry, --dialect, --setup and --knows-no-swap apply to a "
                         "command, and not to a tournament's file");
    }
    TournamentConfig config =
        read_entrants_file(flags.command.front(), static_cast<int>(available_cpus().size()));
    config.concurrency = options.concurrency.value_or(config.concurrency);
    if (!options.only.empty()) {
        keep_only_entrants(config, options.only);
    }
    Rules& rules = config.rules.rules;
    rules.size = flags.board ? parse_board_flag(*flags.board) : rules.size;
    rules.swap &= !flags.no_swap;
    config.time = options.time ? parse_time_control(*options.time) : config.time;

    const OpeningBook openings = load_openings(config.openings, rules, config.rules.seed);
    Interrupts interrupts;
    std::vector<EngineCheck> checks;
    try {
        checks = check_entrants(std::move(config), openings,
                                {.is_quick = options.is_quick,
                                 .notify = print_notice,
                                 .on_event = show_entrant_event,
                                 .on_verdict = show_entrant_verdict,
                                 .stop_request = [&] { return interrupts.request(); }});
    } catch (const Cancelled&) {
        return interrupts.exit_status();
    }
    write_field_report(checks, options.format);
    return std::ranges::all_of(checks, &EngineCheck::is_ready) ? 0 : 1;
}

bool names_tournament(const std::vector<std::string>& command) {
    const std::string extension =
        to_lower(std::filesystem::path(command.front()).extension().string());
    return (extension == ".json" || extension == ".jsonc") &&
           (command.front().find(' ') == std::string::npos ||
            std::filesystem::exists(command.front()));
}

/// Returns 1 unless all that were tried are ready to play. `app` has filled in the `options`.
int run_check(CLI::App& app, const CheckOptions& options) {
    const std::vector<std::string>& command = options.engine.command;
    if (!names_tournament(command)) {
        return check_one_engine(options);
    }
    // What follows an engine is its arguments, but what follows a file is more of our options.
    if (command.size() > 1) {
        std::vector<std::string> reversed{command.front()};
        reversed.insert(reversed.end(), command.rbegin(), command.rend() - 1);
        app.parse(std::move(reversed));
    }
    if (command.size() > 1) {
        throw UsageError("give one tournament's file, and nothing else but options");
    }
    return check_tournament(options);
}

} // namespace

ToolCommand check_command() {
    ToolCommand command(
        "check", 80, "Play trial games with an engine, or with every entrant, and give a verdict",
        "hex-tourney check hex-engine --level greedy\n"
        "hex-tourney check --protocol havana --board 7 python3 player.py\n"
        "hex-tourney check --quick class.json\n"
        "hex-tourney check --only group7 class.json");
    auto& options = command.keep<CheckOptions>();
    command.runs([&app = *command.app(), &options] { return run_check(app, options); });
    add_engine_flags(
        command, options.engine,
        "The engine and its arguments, after our options; or a tournament's .json file");
    command.option("--time", options.time, "CLOCK", "The clock of its games, as in 300 or 5/move");
    command.number("--timeout", options.timeout, 0.001, 1e6, "SECONDS",
                   "The longest wait for an answer that no clock limits (default: 30)");
    command.flag("--quick", options.is_quick, "Play only the first few moves of each game");
    command.number("--concurrency", options.concurrency, 1, most_concurrent_games, "N",
                   "Entrants at once (default: the file's, or else one for each processor)");
    command.option("--only", options.only, "NAME",
                   "Check only this entrant of the file, or those that match this pattern");
    command.format(options.format);
    return command;
}

} // namespace hexarena
