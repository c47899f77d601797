#include "lib/schedule/knockout.hpp"

#include <algorithm>

#include <range/v3/view/chunk.hpp>

namespace hexarena {
namespace {

/// Seeds in bracket order, so that the best two can meet only in the final: 0 3 1 2 for four.
std::vector<int> bracket_for(std::size_t players) {
    std::vector<int> seeds{0};
    while (seeds.size() < players) {
        std::vector<int> wider;
        for (const int seed : seeds) {
            wider.insert(wider.end(), {seed, 2 * static_cast<int>(seeds.size()) - 1 - seed});
        }
        seeds = std::move(wider);
    }
    return seeds;
}

} // namespace

Plan Knockout::plan(const Ledger& ledger) {
    std::vector<Place> places;
    for (const int seed : bracket_for(ledger.lineup.size())) {
        places.push_back(seed < std::ssize(ledger.lineup) ? Place{.seed = seed} : Place{});
    }
    Plan plan;
    for (int stage = 0; places.size() > 1; ++stage) {
        std::vector<Place> winners;
        for (const auto rivals : places | ranges::views::chunk(2)) {
            winners.push_back(settle(ledger, stage, rivals[0], rivals[1], plan));
            if (const auto seed = winners.back().seed) {
                plan.reach[ledger.lineup[*seed]] = stage + 1;
            }
        }
        places = std::move(winners);
    }
    return plan;
}

Knockout::Place Knockout::settle(const Ledger& ledger, int stage, Place one, Place another,
                                 Plan& plan) const {
    if (one.pending || another.pending) {
        plan.games_to_come += best_of_ / 2 + 1;
        return {.pending = true};
    }
    if (!one.seed || !another.seed) {
        return one.seed ? one : another;
    }
    const Place better = one.seed < another.seed ? one : another;
    const Place worse = one.seed < another.seed ? another : one;
    const PlayerId favourite = ledger.lineup[*better.seed];
    const PlayerId outsider = ledger.lineup[*worse.seed];
    Encounter encounter{.stage = stage,
                        .a = favourite,
                        .b = outsider,
                        .first_opening = stage * ((best_of_ + 1) / 2 + playoffs_)};
    const auto index = ledger.find(stage, favourite, outsider);
    const Match match = index ? ledger.matches()[*index] : Match(encounter);
    encounter.length = length_needed(match);
    plan.encounters.push_back(encounter);

    if (match.missing_of(encounter.length) == 0) {
        return match.wins_of(favourite) >= match.wins_of(outsider) ? better : worse;
    }
    if (ledger.is_active(favourite)) {
        return ledger.is_active(outsider) ? Place{.pending = true} : better;
    }
    return ledger.is_active(outsider) ? worse : Place{};
}

/// The games that must be played whatever their results, so that none is started in vain.
int Knockout::length_needed(const Match& match) const {
    const int played = match.played();
    const int lead = std::abs(match.wins_of(match.a) - match.wins_of(*match.b));
    const int left = best_of_ - played;
    if (left > 0) {
        return lead > left ? played : played + std::min(left, (left - lead) / 2 + 1);
    }
    const int playoff_games = played - best_of_;
    if (playoff_games % 2 == 1) {
        return played + 1;
    }
    return lead == 0 && playoff_games < 2 * playoffs_ ? played + 2 : played;
}

} // namespace hexarena
