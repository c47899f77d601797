#include "lib/ratings/stats/adaptive.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <range/v3/view/zip.hpp>

#include "lib/event/formats/league.hpp"
#include "lib/event/formats/rated_batches.hpp"
#include "lib/event/schedule/event_standings.hpp"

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

double read_precision(const ConfigNode& node) {
    if (node.number() <= 0) {
        node.fail("must be a number of Elo above 0");
    }
    return node.number();
}

/// Schedules batches of the opening pairs that improve the ranking most, until the target precision
/// or the budget of games is reached. Games played under an earlier format are used too, and copies
/// of a game count once. Without a budget, it also stops when nearly all new games are copies or
/// undecided.
class Adaptive final : public RatedBatches {
public:
    Adaptive() : RatedBatches("adaptive") {}

    Settings settings() override {
        constexpr bool stored = true;
        return {
            {"adaptive", "When an adaptive tournament stops",
             as_object({{"precision", "Stop at this 95% margin, in Elo, between neighbours",
                         as_parsed(target_, positive_schema, read_precision), stored},
                        {"budget", "Stop after this many games", as_whole(budget_, 2), stored}}),
             stored}};
    }

    void complete(const ConfigNode& root, std::int64_t players) override {
        constexpr double default_precision = 50;
        if (budget_ == 0 && root.find("games")) {
            budget_ = static_cast<int>(
                std::min<std::int64_t>(games * pairings_among(players), 1'000'000'000));
        }
        if (budget_ == 0 && target_ == 0) {
            target_ = default_precision;
        }
    }

    std::int64_t pairings_among(std::int64_t players) const override {
        return players * (players - 1) / 2;
    }

    bool can_continue(const Format& before) const override {
        return dynamic_cast<const League*>(&before) != nullptr ||
               dynamic_cast<const RatedBatches*>(&before) != nullptr;
    }

    Plan plan(const Ledger& ledger) override {
        const Roster roster = ledger.roster();
        Plan plan;
        has_stalled_ = false;
        int last_stage = 0;
        int played = 0;
        int open = 0;
        int abandoned = 0;
        for (const Match& match : ledger.matches()) {
            played += match.played();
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
        const int budget_left = std::max(0, budget_ - played - open);
        if (open > abandoned || active.size() < 2) {
            plan.games_to_come = open > 0 ? budget_left : 0;
            return plan;
        }

        const bool is_open_ended = budget_ == 0;
        const std::vector<PlayerId> players =
            is_open_ended ? without_always_undecided(ledger, active) : active;
        has_stalled_ = players.size() < active.size();
        if (players.size() < 2) {
            precision_.reset();
            return plan;
        }
        const std::vector<std::vector<bool>> is_evidence = find_evidence(ledger);
        const Tally tally = tally_among(ledger, is_evidence, players);
        const Fit fit = fit_ratings(tally);
        precision_ = neighbour_precision(fit);
        // Small batches adapt best, but batches grow with the tournament to keep their number
        // small. Beyond 500 players they also grow with the cost of the fit, to two pairs for each
        // player.
        int pairs = std::max({tally.players * std::clamp(tally.players, 500, 2000) / 1000,
                              terms().games_at_once, played / 40});
        if (!is_open_ended) {
            pairs = std::min(pairs, budget_left / 2);
        }
        if (pairs == 0 || (target_ > 0 && *precision_ <= target_)) {
            return plan;
        }
        has_stalled_ = is_open_ended && has_stalled(ledger, is_evidence, players);
        if (has_stalled_) {
            return plan;
        }
        std::map<std::pair<int, int>, int> counts;
        for (const auto& pairing : choose_pairings(tally, fit, pairs)) {
            ++counts[pairing];
        }
        auto own_opening = next_openings(ledger);
        int shared_opening = (played + 1) / 2;
        for (const auto& [pairing, count] : counts) {
            const PlayerId a = players[pairing.first];
            const PlayerId b = players[pairing.second];
            plan.encounters.push_back(
                {last_stage + 1, a, b, 2 * count,
                 terms().spreads_openings ? own_opening[std::minmax(a, b)] : shared_opening});
            shared_opening += count;
        }
        plan.games_to_come = std::max(0, budget_left - 2 * pairs);
        return plan;
    }

    bool has_later_games(PlayerId /*player*/) const override { return true; }

    GameCount game_count() const override {
        return budget_ > 0 ? GameCount::budgeted : GameCount::unknown;
    }

    std::string verdict_so_far() const override {
        return knows_precision() ? fmt::format("neighbours known to {:.0f} Elo", *precision_) : "";
    }

    std::vector<std::string> conclusions(const EventStandings& /*event*/) const override {
        std::vector<std::string> sentences;
        if (has_stalled_) {
            sentences.emplace_back("The precision cannot be reached for every engine, since games "
                                   "keep ending undecided or repeating earlier ones.");
        }
        if (knows_precision()) {
            sentences.push_back(
                fmt::format("Differences between neighbours are known to within {:.0f} Elo (95%).",
                            *precision_));
        }
        return sentences;
    }

    void add_to_status(const EventStandings& /*event*/,
                       nlohmann::ordered_json& status) const override {
        if (precision_) {
            status["precision"] = *precision_;
        }
    }

private:
    bool knows_precision() const { return precision_ && std::isfinite(*precision_); }

    double target_ = 0; ///< The precision at which to stop, or 0 for none.
    int budget_ = 0;    ///< The games after which to stop, or 0 for no limit.
    /// The widest 95% margin, in Elo, between neighbours in the ranking after the last whole batch.
    std::optional<double> precision_;
    bool has_stalled_ = false;
};

} // namespace

AnyFormat adaptive_format() {
    return Adaptive();
}

} // namespace hexarena
