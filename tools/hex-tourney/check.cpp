#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/json/json_values.hpp"
#include "formats/table/table.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/engines/entrants/engine_check.hpp"
#include "lib/engines/gtp/probe.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/config/opening_book.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/event/run/run_start.hpp"
#include "lib/game/play/clock.hpp"
#include "lib/game/play/referee.hpp"
#include "lib/game/rules/cell.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/game/rules/side.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

struct CheckOptions {
    EngineFlags engine; ///< Its command may instead be a tournament's file.
    std::optional<std::string> time;
    double timeout = 30;
    OutputFormat format = OutputFormat::text;
};

std::vector<std::string> size_names(const std::vector<BoardSize>& sizes) {
    return sizes | ranges::views::transform([](BoardSize size) { return to_string(size); }) |
           ranges::to_vector;
}

std::string listed_or(const std::vector<std::string>& items, std::string_view separator,
                      const std::string& fallback) {
    return items.empty() ? fallback : fmt::format("{}", fmt::join(items, separator));
}

std::string describe_swapping(const ProbeReport& report) {
    if (!report.swaps) {
        return "could not be tried";
    }
    return fmt::format(
        "{}; {}",
        *report.swaps ? "it swaps a centre opening"
                      : "it did not swap a centre opening, so it probably never swaps",
        report.faces_swap == true ? "it plays on after a swap" : "it did not play on after a swap");
}

nlohmann::ordered_json probe_json(const ProbeReport& report) {
    const auto maybe = [](std::optional<bool> answer) {
        return answer ? nlohmann::ordered_json(*answer) : nlohmann::ordered_json();
    };
    return {{"program", report.program},
            {"name", report.greeting.name},
            {"version", report.greeting.version},
            {"dialect", report.dialect},
            {"start_seconds", report.start_time.count()},
            {"sizes", size_names(report.sizes)},
            {"refused_sizes", size_names(report.refused_sizes)},
            {"swaps", maybe(report.swaps)},
            {"faces_swap", maybe(report.faces_swap)},
            {"clock_commands", report.clock_commands},
            {"variants", report.greeting.knows("hexarena-rules")},
            {"faults", report.faults},
            {"remarks", report.remarks}};
}

void print_labelled(std::string_view label, const std::string& text) {
    std::cout << fmt::format("{:<10}{}\n", label, printable(text));
}

void write_probe_lines(const ProbeReport& report) {
    print_labelled("Engine",
                   fmt::format("{} {} ({}), ready after {:.2f} s", report.greeting.name,
                               report.greeting.version, report.program, report.start_time.count()));
    print_labelled("Dialect", report.dialect);
    print_labelled(
        "Sizes",
        fmt::format("accepts {}; refuses {}", listed_or(size_names(report.sizes), " ", "none"),
                    listed_or(size_names(report.refused_sizes), " ", "none of those tried")));
    print_labelled("Swap", describe_swapping(report));
    print_labelled("Clock", report.clock_commands.empty()
                                ? "it cannot be told its time, and can still lose on time"
                                : "a clock of 60+1 is sent as: " +
                                      listed_or(report.clock_commands, "; ", ""));
    print_labelled("Variants", report.greeting.knows("hexarena-rules") ? "it speaks hexarena-rules"
                                                                       : "ordinary Hex only");
}

std::string_view outcome_of(const CheckedGame& game) {
    const auto& result = game.played.result;
    return !result ? "undecided" : result->winner == game.seat ? "won" : "lost";
}

std::string describe_checked_game(const CheckedGame& game) {
    const auto& result = game.played.result;
    float longest = 0;
    for (const float spent : game.played.seconds) {
        longest = std::max(longest, spent);
    }
    const char* swap = game.seat == Seat::first ? "the opponent swapped" : "it swapped";
    return fmt::format("{} seat, {}: {}{} after {}; its longest move took {:.2f} s",
                       name_of(game.seat), game.was_swapped() ? swap : "no swap", outcome_of(game),
                       result ? " by " + std::string(name_of(result->reason)) : "",
                       counted(std::ssize(game.played.moves), "move"), longest);
}

void write_remarks_and_faults(const EngineCheck& check) {
    for (const std::string& remark : check.remarks) {
        print_labelled("Remark", remark);
    }
    for (const std::string& fault : check.faults) {
        std::cout << fmt::format(
            "{:<10}{}{}\n", "Fault", printable_lines(fault),
            &fault == &check.faults.back() ? describe_error_tail(check.error_tail) : "");
    }
    if (!check.mend.empty()) {
        print_labelled("Mend", check.mend);
    }
}

void write_findings(const EngineCheck& check) {
    constexpr std::size_t most_games_shown = 6;
    for (std::size_t index = 0; index < std::min(check.games.size(), most_games_shown); ++index) {
        print_labelled("Game", describe_checked_game(check.games[index]));
    }
    if (check.games.size() > most_games_shown) {
        print_labelled("Games", fmt::format("{} more, to see which sides it plays for",
                                            check.games.size() - most_games_shown));
    }
    if (!check.games.empty()) {
        print_labelled("Use",
                       fmt::format("{:.1f} s of processor time, and at most {:.0f} MB",
                                   check.usage.processor.count(), check.usage.peak_megabytes()));
    }
    write_remarks_and_faults(check);
    print_labelled("Verdict", check.is_ready()
                                  ? "ready: no protocol faults; it can play in a tournament"
                                  : "not ready: it would lose games by these faults");
}

nlohmann::ordered_json check_json(const EngineCheck& check) {
    nlohmann::ordered_json games = nlohmann::ordered_json::array();
    for (const CheckedGame& game : check.games) {
        const auto& result = game.played.result;
        games.push_back(
            {{"seat", name_of(game.seat)},
             {"swapped", game.was_swapped()},
             {"outcome", outcome_of(game)},
             {"reason", result ? nlohmann::ordered_json(name_of(result->reason)) : nullptr},
             {"moves", to_string(game.played.moves)}});
    }
    return {{"name", check.name},
            {"protocol", check.protocol},
            {"ready", check.is_ready()},
            {"faults", check.faults},
            {"remarks", check.remarks},
            {"mend", check.mend.empty() ? nullptr : nlohmann::ordered_json(check.mend)},
            {"stderr", check.error_tail},
            {"games", games},
            {"processor_seconds", json_number(check.usage.processor.count(), 3)},
            {"peak_memory_mb", json_number(check.usage.peak_megabytes(), 1)}};
}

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

int check_one_engine(const CheckOptions& options) {
    auto [spec, rules] = engine_and_rules(options.engine);
    spec.start_timeout = Seconds(options.timeout);
    std::optional<ProbeReport> probe;
    EngineCheck check{.name = spec.name, .protocol = spec.protocol};
    try {
        if (spec.protocol == "gtp") {
            probe =
                probe_engine(spec, options.engine.board ? std::optional(rules.size) : std::nullopt);
            rules.size = options.engine.board ? rules.size : board_for(*probe);
        }
        check = check_by_playing(spec, terms_of_check(options, rules));
    } catch (const SilentEngine& silence) {
        check.faults = {silence.what()};
        check.mend = "if it does not speak GTP, name its protocol with --protocol";
    }
    if (probe) {
        // The games have shown what would cost it games, and in better words.
        check.remarks = probe->remarks;
        if (check.is_ready()) {
            std::vector<std::string>& list = rules.allows_swap() ? check.faults : check.remarks;
            list.insert(list.end(), probe->faults.begin(), probe->faults.end());
        }
    }

    if (options.format == OutputFormat::json) {
        nlohmann::ordered_json json = check_json(check);
        if (probe) {
            probe->faults = check.faults;
            probe->remarks = check.remarks;
            json.update(probe_json(*probe));
        }
        write_json(json);
    } else {
        if (probe) {
            write_probe_lines(*probe);
        } else {
            print_labelled("Engine",
                           fmt::format("{}, with the protocol {}",
                                       trim(check.identity.name + " " + spec.name), spec.protocol));
        }
        print_labelled("Board", to_string(rules.size) +
                                    (rules.allows_swap() ? ", with swap" : ", without swap"));
        write_findings(check);
    }
    return check.is_ready() ? 0 : 1;
}

void write_entrant_checks(const std::vector<EngineCheck>& checks) {
    Table table{.headings = {"Entrant", "Protocol", "Games", "Won", "Peak MB", "Verdict"}};
    std::vector<std::string> unready;
    for (const EngineCheck& check : checks) {
        table.rows.push_back(
            {check.name, check.protocol, check.games.size(),
             std::ranges::count(check.games, "won", outcome_of),
             Field::fixed(check.games.empty() ? NAN : check.usage.peak_megabytes(), 0),
             check.is_ready() ? "ready" : "not ready"});
    }
    std::cout << to_text(table);
    for (const EngineCheck& check : checks) {
        if (!check.is_ready() || !check.remarks.empty()) {
            std::cout << '\n';
            print_labelled("Entrant", check.name);
            write_remarks_and_faults(check);
        }
        if (!check.is_ready()) {
            unready.push_back(check.name);
        }
    }
    std::cout << '\n';
    print_labelled("Verdict",
                   unready.empty()
                       ? "ready: every entrant can play"
                       : fmt::format("not ready: {} of {} would lose games by faults: {}",
                                     unready.size(), counted(std::ssize(checks), "entrant"),
                                     some_of(unready)));
}

int check_tournament(const CheckOptions& options) {
    const EngineFlags& flags = options.engine;
    if (flags.protocol != "gtp" || !flags.entry.empty() || flags.dialect || !flags.setup.empty()) {
        throw UsageError("--protocol, --entry, --dialect and --setup apply to a command, and not "
                         "to a tournament's file");
    }
    TournamentConfig config = read_entrants_file(flags.command.front());
    Rules& rules = config.rules.rules;
    rules.size = flags.board ? parse_board_flag(*flags.board) : rules.size;
    rules.swap &= !flags.no_swap;
    config.time = options.time ? parse_time_control(*options.time) : config.time;

    const OpeningBook openings = load_openings(config.openings, rules, config.rules.seed);
    Interrupts interrupts;
    std::vector<EngineCheck> checks;
    try {
        checks = check_entrants(std::move(config), openings, print_notice,
                                [&] { return interrupts.request(); });
    } catch (const Cancelled&) {
        return interrupts.exit_status();
    }
    const bool are_ready = std::ranges::all_of(checks, &EngineCheck::is_ready);
    if (options.format == OutputFormat::json) {
        nlohmann::ordered_json entrants = nlohmann::ordered_json::array();
        std::ranges::transform(checks, std::back_inserter(entrants), check_json);
        write_json({{"ready", are_ready}, {"entrants", entrants}});
    } else {
        write_entrant_checks(checks);
    }
    return are_ready ? 0 : 1;
}

/// Returns 1 unless all that were tried are ready to play.
int run_check(const CheckOptions& options) {
    const std::vector<std::string>& command = options.engine.command;
    const std::string extension =
        to_lower(std::filesystem::path(command.front()).extension().string());
    const bool names_tournament = (extension == ".json" || extension == ".jsonc") &&
                                  (command.front().find(' ') == std::string::npos ||
                                   std::filesystem::exists(command.front()));
    if (names_tournament && command.size() > 1) {
        throw UsageError("options go before the tournament's file");
    }
    return names_tournament ? check_tournament(options) : check_one_engine(options);
}

} // namespace

ToolCommand check_command() {
    ToolCommand command(
        "check", 80, "Play trial games with an engine, or with every entrant, and give a verdict",
        "hex-tourney check hex-engine --level greedy\n"
        "hex-tourney check --protocol havana --board 7 python3 player.py\n"
        "hex-tourney check class.json");
    auto& options = command.runs(run_check);
    add_engine_flags(
        command, options.engine,
        "The engine and its arguments, after our options; or a tournament's .json file");
    command.option("--time", options.time, "CLOCK", "The clock of its games, as in 300 or 5/move");
    command.number("--timeout", options.timeout, 0.001, 1e6, "SECONDS",
                   "The longest wait for an answer that no clock limits (default: 30)");
    command.format(options.format);
    return command;
}

} // namespace hexarena
