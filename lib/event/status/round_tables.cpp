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

ShownMatch shown_match(const TournamentStatus& status, Field round, int number,
                       const RoundMatch& match) {
    const auto& [a, b] = match.score.sides;
    return {std::move(round),
            number,
            {status.players[a.player].name, status.players[b.player].name},
            match.score.has_begun() ? std::optional(std::array{a.points(), b.points()})
                                    : std::nullopt,
            match.winner ? status.players[*match.winner].name : "",
            remark_on_match(match.score)};
}

std::vector<ShownMatch> bracket_matches(const TournamentStatus& status) {
    const std::vector<BracketMatch>& bracket = status.plan.bracket;
    std::map<std::pair<int, PlayerId>, const RoundMatch*> paired;
    for (const Round& round : status.rounds) {
        for (const RoundMatch& match : round.matches) {
            for (const SideScore& side : match.score.sides) {
                paired[{round.number - 1, side.player}] = &match;
            }
        }
    }
    std::vector<ShownMatch> shown;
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
        const std::string round = knockout_round_name(stage, bracket.back().stage);
        if (players[0] && players[1]) {
            shown.push_back(shown_match(status, round, number, *paired.at({stage, *players[0]})));
        } else if (winner) {
            const std::string& name = status.players[*winner].name;
            shown.push_back({round, number, {name, ""}, {}, name, "bye"});
        } else {
            shown.push_back({round, number, names});
        }
        ++number;
    }
    return shown;
}

} // namespace

std::string knockout_round_name(int stage, int last_stage) {
    const std::array<std::string, 3> last_names{"Final", "Semi-final", "Quarter-final"};
    return last_stage - stage < std::ssize(last_names) ? last_names[last_stage - stage]
                                                       : fmt::format("Round {}", stage + 1);
}

std::vector<ShownMatch> shown_matches(const TournamentStatus& status) {
    using enum TournamentFormat;
    const TournamentFormat format = status.rules.format.kind;
    if (format == knockout) {
        return bracket_matches(status);
    }
    std::vector<ShownMatch> shown;
    for (const Round& round : status.rounds) {
        if (format != swiss && (format != round_robin || round.number == 1)) {
            continue;
        }
        const int number = format == swiss ? round.number : round.number - 1;
        for (const RoundMatch& match : round.matches) {
            shown.push_back(shown_match(status, number, 0, match));
        }
        for (const PlayerId player : round.byes) {
            shown.push_back({number, 0, {status.players[player].name, ""}, {}, "", "bye"});
        }
    }
    return shown;
}

Table rounds_table(const TournamentStatus& status) {
    const TournamentFormat format = status.rules.format.kind;
    const bool is_bracket = format == TournamentFormat::knockout;
    Table table{.headings = {is_bracket || format == TournamentFormat::swiss ? "Round" : "Playoff",
                             "Player", "Score", "Opponent", "Winner", "Note"}};
    if (is_bracket) {
        table.headings.insert(table.headings.begin() + 1, "Match");
    }
    for (const auto& [round, number, players, points, winner, note] : shown_matches(status)) {
        const Field score = points ? Field::figure(fmt::format("{}", fmt::join(*points, "-"))) : "";
        table.rows.push_back({round, players[0], score, players[1], winner, note});
        if (is_bracket) {
            table.rows.back().insert(table.rows.back().begin() + 1, number);
        }
    }
    return table;
}

} // namespace hexarena
