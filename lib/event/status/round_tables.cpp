#include "lib/event/status/round_tables.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hexarena {
namespace {

std::string remark_on_match(const MatchScore& score) {
    const auto& [a, b] = score.sides;
    std::vector<std::string> remarks;
    if (score.is_annulled) {
        remarks.emplace_back("annulled");
    }
    if (const int forfeits = std::max(a.forfeit_losses, b.forfeit_losses); forfeits > 0) {
        remarks.push_back(fmt::format("{} forfeited{}", forfeits,
                                      a.forfeit_losses == b.forfeit_losses ? " by both" : ""));
    }
    if (score.undecided > 0) {
        remarks.push_back(fmt::format("{} undecided", score.undecided));
    }
    if (score.open > 0) {
        remarks.push_back(fmt::format("{} to play", score.open));
    }
    return fmt::format("{}", fmt::join(remarks, ", "));
}

/// The cells under Player, Score, Opponent, Winner and Note.
std::vector<Field> match_cells(const TournamentStatus& status, const RoundMatch& match) {
    const auto& [a, b] = match.score.sides;
    return {
        status.players[a.player].name,
        Field::figure(match.score.has_begun() ? fmt::format("{}-{}", a.points(), b.points()) : ""),
        status.players[b.player].name, match.winner ? status.players[*match.winner].name : "",
        remark_on_match(match.score)};
}

void add_row(Table& table, std::vector<Field> start, const std::vector<Field>& rest) {
    start.insert(start.end(), rest.begin(), rest.end());
    table.rows.push_back(std::move(start));
}

Table bracket_table(const TournamentStatus& status) {
    const std::vector<BracketMatch>& bracket = status.plan.bracket;
    std::map<std::pair<int, PlayerId>, const RoundMatch*> paired;
    for (const Round& round : status.rounds) {
        for (const RoundMatch& match : round.matches) {
            for (const SideScore& side : match.score.sides) {
                paired[{round.number - 1, side.player}] = &match;
            }
        }
    }
    Table table{.headings = {"Round", "Match", "Player", "Score", "Opponent", "Winner", "Note"}};
    for (int number = 1; const auto& [stage, players, is_pending, winner] : bracket) {
        std::array<std::string, 2> names;
        for (const int side : {0, 1}) {
            // The matches are numbered stage by stage, so the two whose winners meet in this one
            // are found by doubling its number.
            const int feeder = 2 * number - static_cast<int>(bracket.size()) - 2 + side;
            names[side] = players[side]      ? status.players[*players[side]].name
                          : is_pending[side] ? fmt::format("(winner of match {})", feeder)
                                             : "(nobody)";
        }
        const std::vector<Field> start{knockout_round_name(stage, bracket.back().stage), number++};
        if (players[0] && players[1]) {
            add_row(table, start, match_cells(status, *paired.at({stage, *players[0]})));
        } else if (winner) {
            const std::string& name = status.players[*winner].name;
            add_row(table, start, {name, "", "", name, "bye"});
        } else {
            add_row(table, start, {names[0], "", names[1]});
        }
    }
    return table;
}

} // namespace

std::string knockout_round_name(int stage, int last_stage) {
    const std::array<std::string, 3> last_names{"Final", "Semi-final", "Quarter-final"};
    return last_stage - stage < std::ssize(last_names) ? last_names[last_stage - stage]
                                                       : fmt::format("Round {}", stage + 1);
}

Table rounds_table(const TournamentStatus& status) {
    using enum TournamentFormat;
    const TournamentFormat format = status.rules.format.kind;
    if (format == knockout) {
        return bracket_table(status);
    }
    Table table{.headings = {format == swiss ? "Round" : "Playoff", "Player", "Score", "Opponent",
                             "Winner", "Note"}};
    for (const Round& round : status.rounds) {
        if (format != swiss && (format != round_robin || round.number == 1)) {
            continue;
        }
        const int number = format == swiss ? round.number : round.number - 1;
        for (const RoundMatch& match : round.matches) {
            add_row(table, {number}, match_cells(status, match));
        }
        for (const PlayerId player : round.byes) {
            add_row(table, {number}, {status.players[player].name, "", "", "", "bye"});
        }
    }
    return table;
}

} // namespace hexarena
