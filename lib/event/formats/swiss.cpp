#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/base/settings/setting.hpp"
#include "lib/event/formats/matching.hpp"
#include "lib/event/schedule/event_standings.hpp"

namespace hexarena {
namespace {

/// The players of a round in rank order. With an odd number, an empty last entry stands for the
/// bye.
using Ranking = std::vector<std::optional<PlayerId>>;

std::vector<std::vector<int>> count_meetings(const Ledger& ledger, const Ranking& ranking) {
    std::vector meetings(ranking.size(), std::vector<int>(ranking.size()));
    const PlayerId bye = ledger.player_count;
    std::vector places(bye + 1, ranking.size());
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        places[ranking[place].value_or(bye)] = place;
    }
    for (const Match& match : ledger.matches()) {
        const std::size_t i = places[match.a];
        const std::size_t j = places[match.b.value_or(bye)];
        if (match.is_paired() && i < ranking.size() && j < ranking.size()) {
            meetings[j][i] = ++meetings[i][j];
        }
    }
    return meetings;
}

/// Greedily gives the bye to the lowest player who may have it, and then pairs each player with the
/// next one below who is allowed.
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

/// Pairs every player. The number of earlier meetings that is tolerated rises from 0 until a
/// perfect matching exists.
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

/// The Swiss system. Each round pairs neighbours in the standings, and repeats a pairing only if
/// the round cannot be paired otherwise. With an odd number of players, the bye goes to a player
/// who has not had one, as low in the standings as possible.
///
/// Once a round is paired, its matches are never shortened. A round is dropped from the plan only
/// if no game of it or of a later round has been played, and either an earlier round has games to
/// play again or the round exceeds the number of rounds.
class Swiss final : public Format {
public:
    Swiss()
        : Format({.name = "swiss",
                  .ranking = "Ranked by points, then by Buchholz (the opponents' points), then by "
                             "Sonneborn-Berger (the points of the opponents beaten).",
                  .waits_for_all_games = true,
                  .has_rounds = true,
                  .pairs_rounds_again = true}) {}

    Settings settings() override {
        return {{.key = "rounds",
                 .description = "Rounds of a Swiss tournament",
                 .value = as_whole(rounds_, 1, 1000),
                 .stored = rounds_ > 0}};
    }

    Plan plan(const Ledger& ledger) override {
        const int rounds = planned_rounds_ =
            rounds_ > 0 ? rounds_ : static_cast<int>(std::bit_width(ledger.lineup.size() - 1));
        Plan plan;
        const bool is_all_played = keep_rounds(ledger, rounds, plan);
        int rounds_paired = plan.encounters.empty() ? 0 : plan.encounters.back().stage + 1;
        const int players = static_cast<int>(ledger.active_players().size());
        if (is_all_played && players > 1 && rounds_paired < rounds) {
            // The new round is paired from standings that use this plan's match lengths.
            Ledger planned = ledger;
            planned.apply(plan.encounters);
            std::ranges::copy(pair_round(planned, rounds_paired++),
                              std::back_inserter(plan.encounters));
        }
        plan.games_to_come = static_cast<int>(std::min<std::int64_t>(
            std::int64_t{std::max(0, rounds - rounds_paired)} * (players / 2) * games,
            1'000'000'000));
        return plan;
    }

    bool has_later_games(PlayerId /*player*/) const override {
        return last_plan().games_to_come > 0;
    }

    /// A player who leaves with the terms `forfeit` is no longer paired. Each later
    /// round counts as forfeit losses, for which no opponent scores.
    void add_figures(const Ledger& ledger, std::vector<Standing>& lines) const override {
        const Roster roster = ledger.roster();
        std::map<int, int> lengths;
        std::vector<int> last_round(lines.size(), -1);
        for (const Match& match : ledger.matches()) {
            if (match.is_paired()) {
                lengths[match.stage] = match.length;
                for (const PlayerId player : {match.a, match.b.value_or(match.a)}) {
                    last_round[player] = std::max(last_round[player], match.stage);
                }
            }
        }
        for (Standing& line : lines) {
            for (const auto& [stage, length] : lengths) {
                const bool is_lost = stage > last_round[line.player] &&
                                     roster.left_with(line.player, WithdrawalTerms::forfeit);
                line.forfeit_losses += is_lost ? length : 0;
            }
        }
    }

    RankingKey ranking_key(const Standing& line) const override {
        return {1.0 * line.points, 1.0 * line.buchholz, static_cast<double>(line.sonneborn_berger)};
    }

    std::string round_name(int stage) const override {
        return fmt::format("Round {} of {}", stage + 1, std::max(planned_rounds_, stage + 1));
    }

    RankingColumns columns(const std::vector<Standing>& /*standings*/) const override {
        return {.has_points = true,
                .tie_breaks = {{"Buchholz", &Standing::buchholz},
                               {"Sonneborn-Berger", &Standing::sonneborn_berger}}};
    }

    RoundsLayout rounds_layout(const EventStandings& event) const override {
        return event.listed_rounds("Rounds", "Round");
    }

private:
    /// Adds the existing rounds that are not dropped to the plan, in order. Returns whether all
    /// their games have been played.
    bool keep_rounds(const Ledger& ledger, int rounds, Plan& plan) const {
        std::map<int, std::vector<const Match*>> paired;
        int last_begun = -1;
        for (const Match& match : ledger.matches()) {
            if (match.is_paired()) {
                paired[match.stage].push_back(&match);
                last_begun = std::max(last_begun, match.played() > 0 ? match.stage : -1);
            }
        }
        const Roster roster = ledger.roster();
        bool is_any_open = false;
        for (const auto& [stage, matches] : paired) {
            if (stage > last_begun && (is_any_open || stage >= rounds)) {
                break;
            }
            int length = games;
            for (const Match* match : matches) {
                length = std::max({length, match->extent(), match->length});
            }
            for (const Match* match : matches) {
                plan.encounters.emplace_back(*match).length = length;
                is_any_open |= roster.open_games(ledger.as_planned(plan.encounters.back())) > 0;
            }
        }
        return !is_any_open;
    }

    std::vector<Encounter> pair_round(const Ledger& ledger, int stage) const {
        const std::vector<Standing> standings = compute_standings(ledger, *this);
        const auto is_active = [&](PlayerId player) { return ledger.is_active(player); };
        Ranking ranking = standings | ranges::views::transform(&Standing::player) |
                          ranges::views::filter(is_active) | ranges::to<Ranking>();
        ranking.resize(ranking.size() + ranking.size() % 2);

        std::vector<int> first_seat_counts(ledger.player_count);
        for (const Match& match : ledger.matches()) {
            first_seat_counts[match.a] +=
                match.b && (match.length > 0 || match.played() > 0) ? 1 : 0;
        }
        std::vector<Encounter> encounters;
        const Matching matching = match_ranking(ledger, ranking);
        for (int i = 0; i < std::ssize(ranking); ++i) {
            if (matching[i] > i) {
                Encounter& encounter = encounters.emplace_back(Encounter{
                    stage, *ranking[i], ranking[matching[i]], games, stage * ((games + 1) / 2)});
                if (encounter.b &&
                    first_seat_counts[*encounter.b] < first_seat_counts[encounter.a]) {
                    std::swap(encounter.a, *encounter.b);
                }
            }
        }
        return encounters;
    }

    int rounds_ = 0; ///< 0 for as many as a knockout would need.
    int planned_rounds_ = 0;
};

} // namespace

AnyFormat swiss_format() {
    return Swiss();
}

} // namespace hexarena
