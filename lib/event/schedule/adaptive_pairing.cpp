#include "lib/event/schedule/adaptive_pairing.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <range/v3/view/zip.hpp>

#include "lib/event/schedule/batch_evidence.hpp"
#include "lib/ratings/stats/adaptive.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {
namespace {

/// Pairing has stalled if less than a tenth of the games in its latest batches are evidence. Those
/// batches must hold at least this many games. A player who has this many games, all undecided, is
/// no longer paired.
constexpr int games_that_show_a_stall = 40;

std::vector<PlayerId> without_always_undecided(const Ledger& ledger,
                                               std::vector<PlayerId> players) {
    std::vector<int> played(ledger.player_count);
    std::vector<int> undecided(ledger.player_count);
    for (const Match& match : ledger.matches()) {
        for (const auto& [player, rival] : match.both_ways()) {
            played[player] += match.played();
            undecided[player] += match.undecided();
        }
    }
    std::erase_if(players, [&](PlayerId player) {
        return played[player] >= games_that_show_a_stall && undecided[player] == played[player];
    });
    return players;
}

bool has_stalled(const Ledger& ledger, const std::vector<std::vector<bool>>& is_evidence,
                 const std::vector<PlayerId>& players) {
    std::map<int, std::pair<std::int64_t, std::int64_t>, std::greater<>> batches;
    std::set<PlayerId> untried(players.begin(), players.end());
    for (const auto& [match, is_counted] : ranges::views::zip(ledger.matches(), is_evidence)) {
        if (match.stage > 0) {
            batches[match.stage].first += match.played();
            batches[match.stage].second += std::ranges::count(is_counted, true);
        }
        untried.erase(match.a);
        untried.erase(*match.b);
    }
    std::int64_t games = 0;
    std::int64_t evidence = 0;
    for (const auto& [stage, batch] : batches) {
        games += batch.first;
        evidence += batch.second;
        if (games >= games_that_show_a_stall) {
            return untried.empty() && 10 * evidence < games;
        }
    }
    return false;
}

} // namespace

Plan AdaptivePairing::plan(const Ledger& ledger) {
    const Roster roster = ledger.roster();
    Plan plan;
    int last_stage = 0;
    int games = 0;
    int open = 0;
    int abandoned = 0;
    for (const Match& match : ledger.matches()) {
        games += match.played();
        if (match.stage > 0) {
            plan.encounters.push_back(match);
            last_stage = std::max(last_stage, match.stage);
            const int missing = roster.open_games(match);
            open += missing;
            abandoned += std::min(missing, static_cast<int>(match.abandoned().size()));
        }
    }
    keep_forfeited_matches(ledger, plan);
    const std::vector<PlayerId> active = ledger.active_players();
    const int budget_left = std::max(0, settings_.budget - games - open);
    if (open > abandoned || active.size() < 2) {
        plan.precision = precision_;
        plan.games_to_come = open > 0 ? budget_left : 0;
        return plan;
    }

    const bool is_open_ended = settings_.budget == 0;
    const std::vector<PlayerId> players =
        is_open_ended ? without_always_undecided(ledger, active) : active;
    plan.has_stalled = players.size() < active.size();
    if (players.size() < 2) {
        return plan;
    }
    const std::vector<std::vector<bool>> is_evidence = find_evidence(ledger);
    const Tally tally = tally_among(ledger, is_evidence, players);
    const Fit fit = fit_ratings(tally);
    plan.precision = precision_ = neighbour_precision(fit);
    // Small batches adapt best, but batches grow with the tournament to keep their number small.
    // Beyond 500 players they also grow with the cost of the fit, to two pairs for each player.
    int pairs = std::max({tally.players * std::clamp(tally.players, 500, 2000) / 1000,
                          settings_.least_batch, games / 40});
    if (!is_open_ended) {
        pairs = std::min(pairs, budget_left / 2);
    }
    if (pairs == 0 || (settings_.precision > 0 && *precision_ <= settings_.precision)) {
        return plan;
    }
    plan.has_stalled = is_open_ended && has_stalled(ledger, is_evidence, players);
    if (plan.has_stalled) {
        return plan;
    }
    std::map<std::pair<int, int>, int> counts;
    for (const auto& pairing : choose_pairings(tally, fit, pairs)) {
        ++counts[pairing];
    }
    auto own_opening = next_openings(ledger);
    int shared_opening = (games + 1) / 2;
    for (const auto& [pairing, count] : counts) {
        const PlayerId a = players[pairing.first];
        const PlayerId b = players[pairing.second];
        plan.encounters.push_back(
            {last_stage + 1, a, b, 2 * count,
             settings_.spread_openings ? own_opening[std::minmax(a, b)] : shared_opening});
        shared_opening += count;
    }
    plan.games_to_come = std::max(0, budget_left - 2 * pairs);
    return plan;
}

} // namespace hexarena
