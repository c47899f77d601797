#include "lib/schedule/swiss.hpp"

#include <algorithm>
#include <bit>

#include "lib/schedule/matching.hpp"
#include "lib/schedule/standings.hpp"

namespace hexarena {
namespace {

/// The players of a round in rank order; an empty last place stands for the bye.
using Ranking = std::vector<std::optional<PlayerId>>;

std::vector<std::vector<int>> count_meetings(const Ledger& ledger, const Ranking& ranking) {
    std::vector meetings(ranking.size(), std::vector<int>(ranking.size()));
    for (const Match& match : ledger.matches()) {
        const std::size_t i = std::ranges::find(ranking, std::optional(match.a)) - ranking.begin();
        const std::size_t j = std::ranges::find(ranking, match.b) - ranking.begin();
        if (match.stage >= 0 && i < ranking.size() && j < ranking.size()) {
            meetings[j][i] = ++meetings[i][j];
        }
    }
    return meetings;
}

void match_neighbours(const std::vector<std::vector<bool>>& allowed, bool has_bye,
                      Matching& matching) {
    const auto try_to_join = [&](int i, int j) {
        if (allowed[i][j] && matching[i] == unmatched && matching[j] == unmatched) {
            matching[i] = j;
            matching[j] = i;
        }
    };
    const int count = static_cast<int>(matching.size());
    for (int i = count - 2; has_bye && i >= 0; --i) {
        try_to_join(i, count - 1);
    }
    for (int i = 0; i < count; ++i) {
        for (int j = i + 1; j < count; ++j) {
            try_to_join(i, j);
        }
    }
}

Matching match_ranking(const Ledger& ledger, const Ranking& ranking) {
    const std::vector<std::vector<int>> meetings = count_meetings(ledger, ranking);
    Matching matching(ranking.size(), unmatched);
    std::vector allowed(ranking.size(), std::vector<bool>(ranking.size()));
    for (int tolerated = 0; std::ranges::count(matching, unmatched) > 0; ++tolerated) {
        for (std::size_t i = 0; i < ranking.size(); ++i) {
            for (std::size_t j = 0; j < ranking.size(); ++j) {
                allowed[i][j] = i != j && meetings[i][j] <= tolerated;
            }
        }
        match_neighbours(allowed, !ranking.back(), matching);
        maximise_matching(allowed, matching);
    }
    return matching;
}

} // namespace

Plan Swiss::plan(const Ledger& ledger) {
    Plan plan;
    int rounds_paired = 0;
    bool all_played = true;
    for (const Match& match : ledger.matches()) {
        if (match.stage >= 0) {
            Encounter& encounter = plan.encounters.emplace_back(match);
            encounter.length = games_;
            rounds_paired = std::max(rounds_paired, match.stage + 1);
            all_played &= match.missing_of(games_) == 0 || !ledger.is_active(match.a) ||
                          !ledger.is_active(*match.b);
        }
    }
    const int players = static_cast<int>(ledger.active_players().size());
    const int rounds =
        rounds_ > 0 ? rounds_ : static_cast<int>(std::bit_width(ledger.lineup.size() - 1));
    if (all_played && players > 1 && rounds_paired < rounds) {
        std::ranges::copy(pair_round(ledger, rounds_paired++), std::back_inserter(plan.encounters));
    }
    plan.games_to_come = std::max(0, rounds - rounds_paired) * (players / 2) * games_;
    return plan;
}

std::vector<Encounter> Swiss::pair_round(const Ledger& ledger, int stage) const {
    Ranking ranking;
    for (const Standing& standing : compute_standings(ledger, TournamentFormat::swiss, {})) {
        if (ledger.is_active(standing.player)) {
            ranking.emplace_back(standing.player);
        }
    }
    ranking.resize(ranking.size() + ranking.size() % 2);

    std::vector<int> times_opened(ledger.player_count);
    for (const Match& match : ledger.matches()) {
        times_opened[match.a] += match.b ? 1 : 0;
    }
    std::vector<Encounter> encounters;
    const Matching matching = match_ranking(ledger, ranking);
    for (int i = 0; i < std::ssize(ranking); ++i) {
        if (matching[i] > i) {
            Encounter& encounter = encounters.emplace_back(Encounter{
                stage, *ranking[i], ranking[matching[i]], games_, stage * ((games_ + 1) / 2)});
            if (encounter.b && times_opened[*encounter.b] < times_opened[encounter.a]) {
                std::swap(encounter.a, *encounter.b);
            }
        }
    }
    return encounters;
}

} // namespace hexarena
