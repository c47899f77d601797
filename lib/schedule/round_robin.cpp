#include "lib/schedule/round_robin.hpp"

#include <algorithm>

namespace hexarena {
namespace {

/// Adds an all-play-all stage, and tells whether all its games have been played.
bool add_all_play_all(Plan& plan, const Ledger& ledger, const std::vector<PlayerId>& players,
                      Encounter pattern) {
    bool finished = true;
    for (std::size_t i = 0; i < players.size(); ++i) {
        for (std::size_t j = i + 1; j < players.size(); ++j) {
            // With an odd number of games, this shares out the extra first seats evenly.
            const bool turned = pattern.length % 2 == 1 && (i + j) % 2 == 0;
            pattern.a = players[turned ? j : i];
            pattern.b = players[turned ? i : j];
            plan.encounters.push_back(pattern);
            const auto match = ledger.find(pattern.stage, pattern.a, pattern.b);
            finished &= match && ledger.matches()[*match].missing_of(pattern.length) == 0;
        }
    }
    return finished;
}

/// Those of `players` with the most wins in a stage. Unscheduled games belong to the main one.
std::vector<PlayerId> leaders_of(const Ledger& ledger, int stage, std::vector<PlayerId> players) {
    std::vector<int> wins(ledger.player_count);
    for (const Match& match : ledger.matches()) {
        const bool among_them =
            std::ranges::count(players, match.a) > 0 && std::ranges::count(players, match.b) > 0;
        if (stage == 0 ? match.stage <= 0 : match.stage == stage && among_them) {
            wins[match.a] += match.wins_of(match.a);
            wins[*match.b] += match.wins_of(*match.b);
        }
    }
    const int most = wins[std::ranges::max(players, {}, [&](PlayerId id) { return wins[id]; })];
    std::erase_if(players, [&](PlayerId id) { return wins[id] < most; });
    return players;
}

} // namespace

Plan RoundRobin::plan(const Ledger& ledger) {
    Plan plan;
    std::vector<PlayerId> contenders = ledger.active_players();
    for (int stage = 0; contenders.size() > 1 && stage <= playoffs_; ++stage) {
        const Encounter pattern{.stage = stage,
                                .length = stage == 0 ? games_ : 2,
                                .first_opening = stage == 0 ? 0 : (games_ - 1) / 2 + stage};
        if (!add_all_play_all(plan, ledger, contenders, pattern)) {
            break;
        }
        contenders = leaders_of(ledger, stage, std::move(contenders));
        for (const PlayerId player : contenders) {
            plan.reach[player] = stage;
        }
    }
    return plan;
}

} // namespace hexarena
