#include "lib/event/status/sprt_particulars.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status_tables.hpp"

namespace hexarena {
namespace {

std::string sprt_faults(const TournamentStatus& status) {
    std::vector<std::string> parts;
    for (const Standing& line : status.standings) {
        if (const auto faults = faults_of(status.tallies.conduct[line.player], line);
            !faults.empty()) {
            parts.push_back(
                fmt::format("{} {}", status.players[line.player].name, fmt::join(faults, ", ")));
        }
    }
    return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, "; "));
}

std::string clock_of(const StoredPlayer& player) {
    const std::string time = fact_named("time", player.version.identity);
    return time == to_string(TimeControl()) ? "no clock" : "time " + time;
}

std::string sprt_conditions(const TournamentRules& rules, const StoredPlayer& tested,
                            const StoredPlayer& other) {
    std::vector<std::string> parts{
        to_string(rules.rules.size),
        rules.rules.allows_swap() ? "swap" : "no swap",
        to_string(rules.rules.variant),
        clock_of(tested) == clock_of(other) ? clock_of(tested)
                                            : clock_of(tested) + " against " + clock_of(other),
        rules.move_timeout ? fmt::format("at most {:g} s a move", rules.move_timeout->count()) : "",
        rules.adjudicate ? "adjudicated by proof" : "",
        fmt::format("seed {}", rules.seed),
        "openings: " + rules.openings};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, ", "));
}

/// As in ", inputs 3f2a9c0d41be", if the engine reads further files.
std::string inputs_hash(const PlayerVersion& version) {
    const std::string inputs = version.inputs.value_or("");
    std::string read;
    for (const std::string_view line : split(inputs, '\n')) {
        read += line.starts_with('-') ? "" : line;
    }
    return read.empty() ? "" : ", inputs " + sha256_of_text(read).substr(0, 12);
}

std::string engine_line(const StoredPlayer& player) {
    const Facts& identity = player.version.identity;
    const std::string setup = fact_named("setup", identity);
    return fmt::format("{}: {}{} (SHA-256 {}{})", player.name, fact_named("command", identity),
                       setup.empty() ? "" : "; " + setup,
                       fact_named("sha256", identity).substr(0, 12), inputs_hash(player.version));
}

} // namespace

std::vector<std::string> sprt_particulars(const TournamentStatus& status) {
    const SprtState& state = *status.plan.sprt;
    const StoredPlayer& tested = status.players[status.ledger.lineup[0]];
    const StoredPlayer& other = status.players[status.ledger.lineup[1]];
    std::vector<std::string> lines;
    if (state.pairs.total() > 0) {
        lines.push_back(fmt::format(
            "Lead: {} for {}{}.", describe_lead(all_sprt_pairs(status)), tested.name,
            state.verdict == SprtVerdict::inconclusive ? ""
                                                       : "; stopping at a verdict exaggerates it"));
    }
    lines.insert(
        lines.end(),
        {fmt::format("Faults: {}.", sprt_faults(status)),
         fmt::format("Repeats: {} of {}{}.", with_commas(status.ratings.repeats),
                     counted(status.games_played, "game"),
                     state.copies > 0 ? "; " + counted(state.copies, "pair") + " left out as copies"
                                      : ""),
         fmt::format("Conditions: {}.", sprt_conditions(status.rules, tested, other)),
         engine_line(tested), engine_line(other)});
    const auto is_change = [](const TournamentEvent& event) {
        return event.text.starts_with("Accepted a change");
    };
    if (std::ranges::any_of(status.events, is_change)) {
        lines.emplace_back(
            "Warning: the conditions were changed during the test, as hex-tourney status shows.");
    }
    return lines;
}

} // namespace hexarena
