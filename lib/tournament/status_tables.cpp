#include "lib/tournament/status_tables.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <range/v3/view/enumerate.hpp>

#include "formats/text/phrases.hpp"
#include "lib/tournament/progress_display.hpp"
#include "lib/tournament/repeat_watch.hpp"

namespace hexarena {
namespace {

struct StandingsColumn {
    const char* heading;
    bool is_shown;
    std::function<Field(const Standing&)> field;
};

std::string shown_name(const TournamentStatus& status, PlayerId player) {
    return status.players[player].name + (status.ledger.is_active(player) ? "" : " (withdrawn)");
}

std::string sprt_conclusion(const TournamentStatus& status) {
    const SprtState& state = *status.plan.sprt;
    const SprtSettings& settings = status.rules.format.sprt;
    const std::string& tested = status.players[status.ledger.lineup[0]].name;
    const std::string& other = status.players[status.ledger.lineup[1]].name;
    std::string verdict = status.games_left > 0 ? "inconclusive so far" : "inconclusive at the cap";
    if (state.verdict != SprtVerdict::inconclusive) {
        verdict = fmt::format("{}: {}", describe(state.verdict),
                              describe_claim(state.verdict, settings, tested, other));
    }
    return fmt::format("SPRT: {}. {}: {} won, {} split, {} lost.", verdict,
                       describe_progress(state, settings), state.pairs.won_both, state.pairs.split,
                       state.pairs.lost_both);
}

void add_ties_settled_by_seed(const TournamentStatus& status, std::vector<std::string>& sentences) {
    for (const Match& match : status.ledger.matches()) {
        if (match.length > 0 && match.missing_of(match.length) == 0 &&
            match.wins_of(match.a) == match.wins_of(*match.b)) {
            sentences.push_back(
                fmt::format("{} and {} stayed tied in round {}, so the better seed, {}, went on.",
                            status.players[match.a].name, status.players[*match.b].name,
                            match.stage + 1, status.players[match.a].name));
        }
    }
}

} // namespace

Table standings_table(const TournamentStatus& status) {
    using enum TournamentFormat;
    const TournamentFormat format = status.rules.format.kind;
    const auto any = [&](int Standing::* member) {
        return std::ranges::any_of(status.standings,
                                   [&](const Standing& line) { return line.*member > 0; });
    };
    const std::vector<StandingsColumn> columns{
        {"Rank", true, &Standing::rank},
        {"Player", true, [&](const Standing& line) { return shown_name(status, line.player); }},
        {"Rounds won", format == knockout, &Standing::reach},
        {"Points", format == swiss, &Standing::points},
        {"Wins", true, &Standing::wins},
        {"Losses", true, &Standing::losses},
        {"Undecided", any(&Standing::undecided), &Standing::undecided},
        {"Byes", any(&Standing::byes), &Standing::byes},
        {"Score", true,
         [](const Standing& line) {
             return Field::percent(1.0 * line.wins / (line.wins + line.losses));
         }},
        {"Playoffs", format == round_robin && any(&Standing::reach), &Standing::reach},
        {"Head-to-head", format == round_robin, &Standing::head_to_head},
        {"Buchholz", format == swiss, &Standing::buchholz},
        {"Sonneborn-Berger", format == round_robin || format == swiss, &Standing::sonneborn_berger},
    };
    Table table;
    table.rows.resize(status.standings.size());
    for (const StandingsColumn& column : columns) {
        if (column.is_shown) {
            table.headings.emplace_back(column.heading);
            for (const auto& [row, line] : ranges::views::enumerate(status.standings)) {
                table.rows[row].push_back(column.field(line));
            }
        }
    }
    return table;
}

Table crosstable(const TournamentStatus& status) {
    Table table{.headings = {"#", "Player"}};
    for (const auto& [place, line] : ranges::views::enumerate(status.standings)) {
        table.headings.push_back(std::to_string(place + 1));
        std::vector<Field> row{place + 1, shown_name(status, line.player)};
        for (const Standing& rival : status.standings) {
            const auto wins = status.wins[line.player][rival.player];
            row.push_back(Field::figure(
                wins ? fmt::format("{}-{}", *wins, *status.wins[rival.player][line.player]) : "."));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table conduct_table(const TournamentStatus& status) {
    Table table{.headings = {"Player", "Seconds", "A move", "Swapped", "Faults"}};
    for (const Standing& line : status.standings) {
        const Conduct& conduct = status.tallies.conduct[line.player];
        std::vector<std::string> faults;
        faults.reserve(conduct.faults.size() + 1);
        for (const auto& [reason, count] : conduct.faults) {
            faults.push_back(fmt::format("{} {}", count, name_of(reason)));
        }
        if (conduct.failed_starts > 0) {
            faults.push_back(counted(conduct.failed_starts, "failed start"));
        }
        table.rows.push_back(
            {status.players[line.player].name, Field::fixed(conduct.seconds, 1),
             Field::fixed(conduct.seconds / static_cast<double>(conduct.moves), 3),
             Field::figure(fmt::format("{} of {}", conduct.swaps, conduct.swap_chances)),
             faults.empty() ? "none" : fmt::format("{}", fmt::join(faults, ", "))});
    }
    return table;
}

Table hosts_table(const TournamentStatus& status) {
    Table table{.headings = {"Host", "Games", "Time losses"}};
    for (const auto& [host, tally] : status.tallies.hosts) {
        table.rows.push_back({host, tally.games, tally.time_losses});
    }
    return table;
}

std::vector<std::string> conclusions(const TournamentStatus& status) {
    std::vector<std::string> sentences;
    if (status.plan.sprt) {
        sentences.push_back(describe(status.rules.format.sprt));
        sentences.push_back(sprt_conclusion(status));
    }
    if (status.plan.precision && std::isfinite(*status.plan.precision)) {
        sentences.push_back(
            fmt::format("Differences between neighbours are known to within {:.0f} Elo (95%).",
                        *status.plan.precision));
    }
    if (status.rules.format.kind == TournamentFormat::knockout) {
        add_ties_settled_by_seed(status, sentences);
    }
    if (status.tallies.repeats > 0) {
        sentences.push_back(fmt::format(
            "Warning: {} of {} repeated an earlier one move for move. {}", status.tallies.repeats,
            counted(status.games_played, "game"), repeat_advice));
    }
    if (status.tallies.void_attempts > 0) {
        sentences.push_back(fmt::format("{} did not count; hex-tourney faults lists them.",
                                        counted(status.tallies.void_attempts, "void attempt")));
    }
    return sentences;
}

} // namespace hexarena
