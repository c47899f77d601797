#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <vector>

#include "lib/base/core/error.hpp"
#include "lib/event/formats/format.hpp"
#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

constexpr int placing_games = 200;
constexpr int most_pairs_in_half_batch = 10;

/// The anchors that can still be played, weakest first.
std::vector<Anchor> opponents_in(const Ledger& ledger) {
    std::vector<Anchor> opponents;
    std::ranges::copy_if(ledger.anchors, std::back_inserter(opponents), [&](const Anchor& anchor) {
        return anchor.player != ledger.lineup.front() && ledger.is_active(anchor.player);
    });
    std::ranges::stable_sort(opponents, {}, [](const Anchor& anchor) { return anchor.rating.elo; });
    return opponents;
}

/// The median of the placed player's rating, under a flat prior across the opponents. Unlike the
/// best fit, it halves the range that is left after a run of wins or of losses.
double median_rating(const Ledger& ledger, const std::vector<Anchor>& opponents) {
    constexpr int steps = 500;
    constexpr double beyond = 200;
    const double lowest = opponents.front().rating.elo - beyond;
    const double step = (opponents.back().rating.elo + beyond - lowest) / steps;
    std::vector<double> weights(steps + 1);
    for (const Match& match : ledger.matches()) {
        const auto opponent = std::ranges::find(opponents, match.b, &Anchor::player);
        for (int point = 0; opponent != opponents.end() && point <= steps; ++point) {
            const double lead = lowest + point * step - opponent->rating.elo;
            weights[point] += match.wins_of(match.a) * std::log(expected_score(lead)) +
                              match.wins_of(*match.b) * std::log(expected_score(-lead));
        }
    }
    const double greatest = std::ranges::max(weights);
    for (double& weight : weights) {
        weight = std::exp(weight - greatest);
    }
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    const auto middle = std::ranges::lower_bound(weights, weights.back() / 2);
    return lowest + step * static_cast<double>(middle - weights.begin());
}

/// Finds the first player's rating among the anchors, in `games` games. Each batch is shared
/// between the anchors just below and just above its rating so far. The batches grow as that rating
/// settles, and do not depend on how many games are played at once.
class Placement final : public Format {
public:
    Placement()
        : Format({.name = "placement",
                  .ranking = "The first engine is rated by its games against the anchors.",
                  .waits_for_all_games = true,
                  .is_experiment = true,
                  .counts_extra_games = false}) {
        games = placing_games;
    }

    void validate(const std::vector<EngineSpec>& engines) const override {
        Format::validate(engines);
        if (games % 2 != 0) {
            throw UsageError(R"(a placement plays pairs of games, so its "games" must be even)");
        }
    }

    void validate_anchors(const std::vector<EngineSpec>& engines,
                          const NamedAnchors& anchors) const override {
        for (const EngineSpec& engine : engines) {
            if (anchors.contains(engine.name) == (&engine == &engines.front())) {
                throw UsageError(R"(a placement needs "anchors" for all engines but the first)");
            }
        }
    }

    void require_same_structure(const Format& /*before*/, bool has_same_lineup) const override {
        require_same_lineup(has_same_lineup, "placement");
    }

    bool fits(const Ledger& ledger) const override { return !ledger.lineup.empty(); }

    Plan plan(const Ledger& ledger) override {
        const Roster roster = ledger.roster();
        Plan plan;
        int planned = 0;
        int pairs = 0;
        int stage = 0;
        bool is_waiting = false;
        for (const Match& match : ledger.matches()) {
            stage = std::max(stage, match.stage);
            if (match.is_paired()) {
                plan.encounters.push_back(match);
                planned += match.played() + roster.open_games(match);
                pairs += match.length / 2;
                is_waiting |= roster.open_games(match) > std::ssize(match.abandoned());
            }
        }
        const PlayerId placed = ledger.lineup.front();
        const std::vector<Anchor> opponents = opponents_in(ledger);
        if (opponents.empty() || !roster.is_active(placed)) {
            return plan;
        }
        plan.games_to_come = std::max(0, games - planned) / 2 * 2;
        if (is_waiting) {
            return plan;
        }

        const auto above =
            std::ranges::lower_bound(opponents, median_rating(ledger, opponents), {},
                                     [](const Anchor& anchor) { return anchor.rating.elo; });
        const int share = std::clamp(pairs / 4, 1, most_pairs_in_half_batch);
        for (auto opponent = above - (above == opponents.begin() ? 0 : 1);
             opponent <= above && opponent != opponents.end() && plan.games_to_come > 0;
             ++opponent) {
            const int length = std::min(2 * share, plan.games_to_come);
            // The openings go on from match to match, so that all are used equally.
            plan.encounters.push_back({stage + 1, placed, opponent->player, length, pairs});
            plan.games_to_come -= length;
            pairs += length / 2;
        }
        return plan;
    }

    bool has_later_games(PlayerId /*player*/) const override {
        return last_plan().games_to_come > 0;
    }

    std::vector<PlayerId> contenders(const Ledger& ledger) const override {
        return {ledger.lineup.front()};
    }

    bool crosstable_explains_ranking() const override { return true; }
};

} // namespace

AnyFormat placement_format() {
    return Placement();
}

} // namespace hexarena
