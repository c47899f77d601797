#include "lib/event/schedule/rounds.hpp"

#include <map>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

namespace hexarena {
namespace {

std::optional<PlayerId> winner_on_points(const MatchScore& score) {
    const auto& [a, b] = score.sides;
    if (score.open > 0 || a.points() == b.points()) {
        return std::nullopt;
    }
    return a.points() > b.points() ? a.player : b.player;
}

} // namespace

std::vector<Round> list_rounds(const Schedule& schedule, TournamentFormat format) {
    const Ledger& ledger = schedule.ledger();
    const Roster roster = ledger.roster();
    std::map<int, Round> rounds;
    const auto round_of = [&](int stage) -> Round& {
        return rounds.try_emplace(stage, Round{stage + 1}).first->second;
    };
    for (const auto& [stage, players, is_pending, winner] : schedule.plan().bracket) {
        if (players[0] && players[1]) {
            const Match& match = ledger.matches()[*ledger.find(stage, *players[0], players[1])];
            round_of(stage).matches.push_back({score_match(match, format, roster), winner});
        } else if (winner) {
            round_of(stage).byes.push_back(*winner);
        }
    }
    for (const Match& match : ledger.matches()) {
        const bool is_listed = match.length > 0 || (match.stage == 0 && match.played() > 0);
        if (format == TournamentFormat::knockout || !is_listed) {
            continue;
        }
        if (match.b) {
            MatchScore score = score_match(match, format, roster);
            score.open = schedule.plan().needs_no_more_games ? 0 : score.open;
            round_of(match.stage).matches.push_back({score, winner_on_points(score)});
        } else {
            round_of(match.stage).byes.push_back(match.a);
        }
    }
    return rounds | ranges::views::values | ranges::to_vector;
}

} // namespace hexarena
