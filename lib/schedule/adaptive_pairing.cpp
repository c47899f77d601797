#include "lib/schedule/adaptive_pairing.hpp"

#include <algorithm>

#include "lib/stats/adaptive.hpp"

namespace hexarena {
namespace {

bool is_decided(GameScore score) {
    return score == GameScore::a_won || score == GameScore::b_won;
}

/// The results among `players`, who are numbered by their place in that list.
Tally tally_among(const Ledger& ledger, const std::vector<PlayerId>& players) {
    Tally tally{.players = static_cast<int>(players.size())};
    for (const Match& match : ledger.matches()) {
        const int a = static_cast<int>(std::ranges::find(players, match.a) - players.begin());
        const int b = static_cast<int>(std::ranges::find(players, match.b) - players.begin());
        for (int number = 0; std::max(a, b) < tally.players && number < match.extent();
             number += 2) {
            const GameScore out = match.score(number);
            const GameScore back = match.score(number + 1);
            if (is_decided(out) && is_decided(back)) {
                tally.add_pair(a, b, out == GameScore::a_won, back == GameScore::b_won);
            } else if (is_decided(out)) {
                tally.add_game(a, b, out == GameScore::a_won ? 1 : 0);
            } else if (is_decided(back)) {
                tally.add_game(b, a, back == GameScore::b_won ? 1 : 0);
            }
        }
    }
    return tally;
}

} // namespace

Plan AdaptivePairing::plan(const Ledger& ledger) {
    Plan plan;
    int last_stage = 0;
    int games = 0;
    int open = 0;
    for (const Match& match : ledger.matches()) {
        games += match.played();
        if (match.stage > 0) {
            plan.encounters.push_back(match);
            last_stage = std::max(last_stage, match.stage);
            open += ledger.open_games(match);
        }
    }
    const std::vector<PlayerId> players = ledger.active_players();
    const int budget_left = std::max(0, settings_.budget - games - open);
    if (open > 0 || players.size() < 2) {
        plan.precision = precision_;
        plan.games_to_come = open > 0 ? budget_left : 0;
        return plan;
    }

    const Tally tally = tally_among(ledger, players);
    plan.precision = precision_ = neighbour_precision(tally);
    // Small batches adapt best; but late ones may grow, so that their number stays small.
    int pairs = std::max({tally.players / 2, settings_.least_batch, games / 40});
    if (settings_.budget > 0) {
        pairs = std::min(pairs, budget_left / 2);
    }
    if (pairs == 0 || (settings_.precision > 0 && *precision_ <= settings_.precision)) {
        return plan;
    }
    std::map<std::pair<int, int>, int> counts;
    for (const auto& pairing : choose_pairings(tally, pairs)) {
        ++counts[pairing];
    }
    int opening = (games + 1) / 2;
    for (const auto& [pairing, count] : counts) {
        plan.encounters.push_back(
            {last_stage + 1, players[pairing.first], players[pairing.second], 2 * count, opening});
        opening += count;
    }
    plan.games_to_come = std::max(0, budget_left - 2 * pairs);
    return plan;
}

} // namespace hexarena
