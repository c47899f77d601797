#include "tools/hex-tourney/check_output.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <iterator>
#include <map>
#include <string_view>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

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
            {"variants", report.greeting.knows("hexarena-rules")}};
}

void print_labelled(std::string_view label, const std::string& text) {
    std::cout << fmt::format("{:<10}{}\n", label, printable(text)) << std::flush;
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
    return !game.played.result ? "undecided" : game.is_won() ? "won" : "lost";
}

std::string describe_checked_game(const CheckedGame& game) {
    const auto& result = game.played.result;
    const char* swap = game.seat == Seat::first ? "the opponent swapped" : "it swapped";
    return fmt::format("{} seat, {}: {}{} after {}; its longest move took {:.2f} s",
                       name_of(game.seat), game.was_swapped() ? swap : "no swap",
                       game.was_cut_short ? "stopped" : outcome_of(game),
                       result ? " by " + std::string(name_of(result->reason)) : "",
                       counted(std::ssize(game.played.moves), "move"), game.longest_move().count());
}

/// Empty for an event that is not worth a line.
std::string describe_progress(const CheckEvent& event) {
    if (const auto* game = std::get_if<CheckedGame>(&event)) {
        return describe_checked_game(*game);
    }
    if (const auto* endgames = std::get_if<EndgamesShown>(&event)) {
        return fmt::format("{} shown, to see which colour it plays for after a swap",
                           counted(endgames->count, "endgame"));
    }
    const auto* remedy = std::get_if<Remedy>(&event);
    return remedy != nullptr ? "trying again with " + describe(*remedy) : "";
}

void write_remarks_and_faults(const EngineCheck& check, bool has_options) {
    for (const std::string& remark : check.remarks) {
        print_labelled("Remark", remark);
    }
    for (const CheckFault& fault : check.faults) {
        std::cout << fmt::format(
            "{:<10}{}{}\n", "Fault", printable_lines(describe(fault)),
            &fault == &check.faults.back() ? describe_error_tail(check.error_tail) : "");
    }
    if (const std::string mend = describe_mend(check, has_options); !mend.empty()) {
        print_labelled("Mend", mend);
    }
}

std::string_view verdict_on_engine(const EngineCheck& check) {
    if (!check.is_ready()) {
        return "not ready: it would lose games by these faults";
    }
    return check.is_quick ? "ready so far: no protocol faults in its first moves; check it without "
                            "--quick before a tournament"
                          : "ready: no protocol faults; it can play in a tournament";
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
    std::vector<std::string> faults;
    std::ranges::transform(check.faults, std::back_inserter(faults),
                           [](const CheckFault& fault) { return describe(fault); });
    std::vector<std::string> remarks = check.remarks;
    for (const Untested untested : check.untested) {
        remarks.push_back(fmt::format("Not tested: {}.", describe(untested)));
    }
    const std::string mend = describe_mend(check, false);
    return {{"name", check.name},
            {"protocol", check.protocol},
            {"ready", check.is_ready()},
            {"faults", faults},
            {"remarks", remarks},
            {"mend", mend.empty() ? nullptr : nlohmann::ordered_json(mend)},
            {"stderr", check.error_tail},
            {"games", games},
            {"processor_seconds", json_number(check.usage.processor.count(), 3)},
            {"peak_memory_mb", json_number(check.usage.peak_megabytes(), 1)}};
}

void write_untested_entrants(const std::vector<EngineCheck>& checks) {
    std::map<Untested, std::vector<std::string>> names;
    for (const EngineCheck& check : checks) {
        for (const Untested untested : check.untested) {
            names[untested].push_back(check.name);
        }
    }
    for (const auto& [untested, entrants] : names) {
        print_labelled("Untested",
                       untested == Untested::whole_games
                           ? "in each entrant, " + describe(untested)
                           : fmt::format("{}: {}", describe(untested), fmt::join(entrants, ", ")));
    }
}

std::string_view readiness_of(const EngineCheck& check) {
    return !check.is_ready() ? "not ready" : check.is_quick ? "ready so far" : "ready";
}

void write_entrant_checks(const std::vector<EngineCheck>& checks) {
    Table table{.headings = {"Entrant", "Protocol", "Games", "Won", "Peak MB", "Verdict"}};
    std::vector<std::string> unready;
    for (const EngineCheck& check : checks) {
        table.rows.push_back(
            {check.name, check.protocol, check.games.size(),
             std::ranges::count_if(check.games, &CheckedGame::is_won),
             Field::fixed(check.games.empty() ? NAN : check.usage.peak_megabytes(), 0),
             std::string(readiness_of(check))});
    }
    std::cout << to_text(table);
    for (const EngineCheck& check : checks) {
        if (!check.is_ready() || !check.remarks.empty()) {
            std::cout << '\n';
            print_labelled("Entrant", check.name);
            write_remarks_and_faults(check, false);
        }
        if (!check.is_ready()) {
            unready.push_back(check.name);
        }
    }
    std::cout << '\n';
    write_untested_entrants(checks);
    const char* all_ready = std::ranges::any_of(checks, &EngineCheck::is_quick)
                                ? "ready so far: no entrant has a fault in its first moves"
                                : "ready: every entrant can play";
    print_labelled("Verdict",
                   unready.empty()
                       ? all_ready
                       : fmt::format("not ready: {} of {} would lose games by faults: {}",
                                     unready.size(), counted(std::ssize(checks), "entrant"),
                                     some_of(unready)));
}

} // namespace

EngineReport::EngineReport(EngineSpec spec, const Rules& rules, std::optional<ProbeReport> probe,
                           OutputFormat format)
    : spec_(std::move(spec)), rules_(rules), probe_(std::move(probe)), format_(format) {}

void EngineReport::show(const CheckEvent& event) {
    is_trying_remedies_ |= std::holds_alternative<Remedy>(event);
    const bool is_in_report = format_ == OutputFormat::text && !is_trying_remedies_;
    const std::string line = describe_progress(event);
    if (const auto* identity = std::get_if<EngineIdentity>(&event)) {
        write_heading(is_trying_remedies_ ? EngineIdentity() : *identity);
    } else if (is_in_report && std::holds_alternative<CheckedGame>(event)) {
        print_labelled("Game", line);
    } else {
        print_notice(fmt::format("{}: {}", spec_.name, line));
    }
}

void EngineReport::write_heading(const EngineIdentity& identity) {
    if (format_ != OutputFormat::text || std::exchange(has_heading_, true)) {
        return;
    }
    if (probe_) {
        write_probe_lines(*probe_);
    } else {
        print_labelled("Engine",
                       fmt::format("{}, with the protocol {}",
                                   trim(identity.name + " " + spec_.name), spec_.protocol));
    }
    print_labelled("Board", to_string(rules_.size) +
                                (rules_.allows_swap() ? ", with swap" : ", without swap"));
}

void EngineReport::finish(const EngineCheck& check) {
    if (format_ == OutputFormat::json) {
        nlohmann::ordered_json json = check_json(check);
        if (probe_) {
            json.update(probe_json(*probe_));
        }
        write_json(json);
        return;
    }
    write_heading({});
    if (!check.games.empty()) {
        print_labelled("Use",
                       fmt::format("{:.1f} s of processor time, and at most {:.0f} MB",
                                   check.usage.processor.count(), check.usage.peak_megabytes()));
    }
    write_remarks_and_faults(check, true);
    for (const Untested untested : check.untested) {
        print_labelled("Untested", describe(untested));
    }
    print_labelled("Verdict", std::string(verdict_on_engine(check)));
}

void show_entrant_event(const std::string& entrant, const CheckEvent& event) {
    if (const std::string line = describe_progress(event); !line.empty()) {
        print_notice(fmt::format("{}: {}", entrant, line));
    }
}

void show_entrant_verdict(const EngineCheck& check, std::size_t done, std::size_t total) {
    const std::string fault = check.is_ready() ? "" : " " + describe(check.faults.front());
    print_notice(fmt::format("Checked {} of {}: {} is {}.{}", done, total, in_quotes(check.name),
                             readiness_of(check), fault.substr(0, fault.find('\n'))));
}

void write_field_report(const std::vector<EngineCheck>& checks, OutputFormat format) {
    if (format != OutputFormat::json) {
        write_entrant_checks(checks);
        return;
    }
    nlohmann::ordered_json entrants = nlohmann::ordered_json::array();
    std::ranges::transform(checks, std::back_inserter(entrants), check_json);
    write_json(
        {{"ready", std::ranges::all_of(checks, &EngineCheck::is_ready)}, {"entrants", entrants}});
}

} // namespace hexarena
