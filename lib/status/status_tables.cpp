#include "lib/status/status_tables.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/view/enumerate.hpp>

#include "lib/messages/phrases.hpp"

namespace hexarena {
namespace {

struct StandingsColumn {
    const char* heading;
    bool is_shown;
    std::function<Field(const Standing&)> field;
};

std::string shown_name(const TournamentStatus& status, PlayerId player) {
    const std::string& name = status.players[player].name;
    if (status.ledger.is_active(player)) {
        return name;
    }
    return name + (status.ledger.roster().is_annulled(player) ? " (annulled)" : " (withdrawn)");
}

/// Each kind with its count, as in "2 crash".
std::vector<std::string> faults_of(const Conduct& conduct, const Standing& line) {
    std::vector<std::string> faults;
    faults.reserve(conduct.faults.size() + 2);
    for (const auto& [reason, count] : conduct.faults) {
        faults.push_back(fmt::format("{} {}", count, name_of(reason)));
    }
    if (conduct.failed_starts > 0) {
        faults.push_back(counted(conduct.failed_starts, "failed start"));
    }
    if (line.forfeit_losses > 0) {
        faults.push_back(counted(line.forfeit_losses, "forfeit"));
    }
    return faults;
}

std::string why_inconclusive(const TournamentStatus& status) {
    if (!status.is_complete()) {
        return "inconclusive so far";
    }
    if (status.plan.sprt->dead_end != SprtDeadEnd::none) {
        return "inconclusive, and stopped";
    }
    return status.ledger.active_players().size() < 2 ? "inconclusive, as an engine was withdrawn"
                                                     : "inconclusive at the cap";
}

std::string champion_sentence(const TournamentStatus& status) {
    std::vector<std::string> names;
    names.reserve(status.champions.size());
    for (const PlayerId player : status.champions) {
        names.push_back(shown_name(status, player));
    }
    if (names.empty()) {
        return "There is no champion, since nobody was left to win.";
    }
    const char* basis = status.rules.format.kind == TournamentFormat::adaptive
                            ? " That is by score, against unequal opponents; the Elo table tells "
                              "who is strongest."
                            : "";
    return fmt::format("{}: {}.{}", names.size() == 1 ? "Champion" : "Joint champions",
                       fmt::join(names, ", "), basis);
}

std::string sprt_conclusion(const TournamentStatus& status) {
    const SprtState& state = *status.plan.sprt;
    const SprtSettings& settings = status.rules.format.sprt;
    const std::string& tested = status.players[status.ledger.lineup[0]].name;
    const std::string& other = status.players[status.ledger.lineup[1]].name;
    std::string verdict = why_inconclusive(status);
    if (state.verdict != SprtVerdict::inconclusive) {
        verdict = fmt::format("{}: {}", describe(state.verdict),
                              describe_claim(state.verdict, settings, tested, other));
    }
    return fmt::format("SPRT: {}. {}: {} won, {} split, {} lost.", verdict,
                       describe_progress(state, settings), state.pairs.won_both, state.pairs.split,
                       state.pairs.lost_both);
}

void add_ties_settled_by_seed(const TournamentStatus& status, std::vector<std::string>& sentences) {
    for (const Round& round : status.rounds) {
        for (const auto& [score, winner] : round.matches) {
            const auto& [a, b] = score.sides;
            if (winner && a.wins == b.wins && a.forfeit_wins + b.forfeit_wins == 0) {
                sentences.push_back(fmt::format(
                    "{} and {} stayed tied in round {}, so the better seed, {}, went on.",
                    status.players[a.player].name, status.players[b.player].name, round.number,
                    status.players[*winner].name));
            }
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
        {"Points", format == swiss || (format != knockout && any(&Standing::forfeit_wins)),
         &Standing::points},
        {"Wins", true, &Standing::wins},
        {"Losses", true, &Standing::losses},
        {"Undecided", any(&Standing::undecided), &Standing::undecided},
        {"Byes", any(&Standing::byes), &Standing::byes},
        {"Forfeit wins", any(&Standing::forfeit_losses), &Standing::forfeit_wins},
        {"Forfeit losses", any(&Standing::forfeit_losses), &Standing::forfeit_losses},
        {"Score", true,
         [](const Standing& line) {
             return Field::percent(
                 1.0 * (line.wins + line.forfeit_wins) /
                 (line.wins + line.losses + line.forfeit_wins + line.forfeit_losses));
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
    if (!status.ledger.departures.empty()) {
        table.notes.emplace_back(
            "The crosstable shows the games that were played, without forfeits.");
    }
    return table;
}

Table conduct_table(const TournamentStatus& status) {
    Table table{.headings = {"Player", "Seconds", "A move", "Swapped", "Faults"}};
    for (const Standing& line : status.standings) {
        const Conduct& conduct = status.tallies.conduct[line.player];
        const std::vector<std::string> faults = faults_of(conduct, line);
        table.rows.push_back(
            {status.players[line.player].name, Field::fixed(conduct.seconds, 1),
             Field::fixed(conduct.seconds / static_cast<double>(conduct.moves), 3),
             Field::figure(fmt::format("{} of {}", conduct.swaps, conduct.swap_chances)),
             faults.empty() ? "none" : fmt::format("{}", fmt::join(faults, ", "))});
    }
    return table;
}

Table faults_table(const TournamentStatus& status) {
    Table table{.headings = {"Player", "Faults", "Time losses", "Forfeits", "Detail"}};
    bool has_any = false;
    for (const Standing& line : status.standings) {
        const Conduct& conduct = status.tallies.conduct[line.player];
        int faults = 0;
        int time_losses = 0;
        for (const auto& [reason, count] : conduct.faults) {
            (reason == Reason::time ? time_losses : faults) += count;
        }
        const std::vector<std::string> detail = faults_of(conduct, line);
        has_any |= !detail.empty();
        table.rows.push_back({status.players[line.player].name, faults, time_losses,
                              line.forfeit_losses, fmt::format("{}", fmt::join(detail, ", "))});
    }
    return has_any ? table : Table{.notes = {"No faults, time losses or forfeits."}};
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
        if (status.plan.sprt->dead_end != SprtDeadEnd::none) {
            sentences.emplace_back(describe(status.plan.sprt->dead_end));
        }
    } else if (status.is_complete()) {
        sentences.push_back(champion_sentence(status));
    }
    if (status.plan.has_stalled) {
        sentences.emplace_back("The precision cannot be reached for every engine, since games keep "
                               "ending undecided or repeating earlier ones.");
    }
    if (status.plan.precision && std::isfinite(*status.plan.precision)) {
        sentences.push_back(
            fmt::format("Differences between neighbours are known to within {:.0f} Elo (95%).",
                        *status.plan.precision));
    }
    if (status.rules.format.kind == TournamentFormat::knockout) {
        add_ties_settled_by_seed(status, sentences);
    }
    // The Elo table's notes count them.
    if (status.ratings.copies > 0 &&
        (!status.plan.sprt || status.plan.sprt->dead_end == SprtDeadEnd::none)) {
        sentences.emplace_back(repeat_advice);
    }
    if (status.tallies.void_attempts > 0) {
        sentences.push_back(fmt::format("{} did not count; hex-tourney faults lists them.",
                                        counted(status.tallies.void_attempts, "void attempt")));
    }
    return sentences;
}

std::string describe_progress(const SprtState& state, const SprtSettings& settings) {
    const SprtBounds bounds = sprt_bounds(settings);
    return fmt::format("LLR {:.2f} ({:.2f}, {:.2f}) after {}",
                       log_likelihood_ratio(state.pairs, settings), bounds.lower, bounds.upper,
                       counted(state.pairs.total(), "pair"));
}

} // namespace hexarena
