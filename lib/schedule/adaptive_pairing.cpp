#include "lib/schedule/adaptive_pairing.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <range/v3/view/zip.hpp>

#include "lib/hex/side.hpp"
#include "lib/stats/adaptive.hpp"
#include "lib/stats/repeats.hpp"
#include "lib/stats/tally.hpp"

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

/// Returns for each game of each match whether it is evidence for the ratings: played to a
/// decision, and not a copy of an earlier game.
std::vector<std::vector<bool>> find_evidence(const Ledger& ledger) {
    std::vector<TracedGame> games;
    for (const Match& match : ledger.matches()) {
        for (int number = 0; number < match.extent(); ++number) {
            games.push_back({match.player_in(Seat::first, number),
                             match.player_in(Seat::second, number),
                             match.is_evidence(number) ? match.trace(number) : GameTrace()});
        }
    }
    const std::vector<bool> is_copy = find_copies(games);
    std::vector<std::vector<bool>> is_evidence;
    for (auto copy = is_copy.begin(); const Match& match : ledger.matches()) {
        std::vector<bool>& of_match = is_evidence.emplace_back(match.extent() + 1);
        for (int number = 0; number < match.extent(); ++number, ++copy) {
            of_match[number] = match.is_evidence(number) && !*copy;
        }
    }
    return is_evidence;
}

/// Returns the results among `players`, who are renumbered by their position in that list.
Tally tally_among(const Ledger& ledger, const std::vector<std::vector<bool>>& is_evidence,
                  const std::vector<PlayerId>& players) {
    Tally tally{.players = static_cast<int>(players.size())};
    for (const auto& [match, is_counted] : ranges::views::zip(ledger.matches(), is_evidence)) {
        const int a = static_cast<int>(std::ranges::find(players, match.a) - players.begin());
        const int b = static_cast<int>(std::ranges::find(players, match.b) - players.begin());
        for (int number = 0; std::max(a, b) < tally.players && number < match.extent();
             number += 2) {
            const bool a_won = match.score(number) == GameScore::a_won;
            const bool b_won = match.score(number + 1) == GameScore::b_won;
            if (is_counted[number] && is_counted[number + 1]) {
                tally.add_pair(a, b, a_won, b_won);
            } else if (is_counted[number]) {
                tally.add_game(a, b, a_won ? 1 : 0);
            } else if (is_counted[number + 1]) {
                tally.add_game(b, a, b_won ? 1 : 0);
            }
        }
    }
    return tally;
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

/// Returns the first unused opening of each pairing, keyed by its lower and higher player number.
std::map<std::pair<PlayerId, PlayerId>, int> next_openings(const Ledger& ledger) {
    std::map<std::pair<PlayerId, PlayerId>, int> next;
    for (const Match& match : ledger.matches()) {
        int& opening = next[std::minmax(match.a, *match.b)];
        opening = std::max(opening,
                           match.first_opening + (std::max(match.length, match.extent()) + 1) / 2);
    }
    return next;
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
    plan.precision = precision_ = neighbour_precision(tally);
    // Small batches adapt best, but batches grow with the tournament to keep their number small.
    int pairs = std::max({tally.players / 2, settings_.least_batch, games / 40});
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
    for (const auto& pairing : choose_pairings(tally, pairs)) {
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
