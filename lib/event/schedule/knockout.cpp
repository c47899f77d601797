#include "lib/event/schedule/knockout.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <utility>
#include <vector>

#include <range/v3/view/chunk.hpp>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/match_score.hpp"

namespace hexarena {
namespace {

/// Returns the seeds in bracket order, in which the best two can meet only in the final. For four
/// players it is 0 3 1 2.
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

/// A seed may settle who goes on, but not who is champion. The title is at stake in the last match
/// that the bracket's winner played, after which there can only be byes.
void award_title(const Ledger& ledger, const Roster& roster, Plan& plan) {
    if (plan.bracket.empty() || !plan.bracket.back().winner) {
        return;
    }
    const PlayerId winner = *plan.bracket.back().winner;
    plan.title_holders = {winner};
    const auto last =
        std::find_if(plan.bracket.rbegin(), plan.bracket.rend(), [&](const auto& one) {
            return one.winner == winner && one.players[0] && one.players[1];
        });
    if (last == plan.bracket.rend()) {
        return;
    }
    const Match match =
        ledger.as_planned(*std::ranges::find_if(plan.encounters, [&](const auto& one) {
            return one.stage == last->stage && (one.a == winner || one.b == winner);
        }));
    const auto [a, b] = score_match(match, TournamentFormat::knockout, roster).sides;
    if (a.points() == b.points() && match.missing_of(match.length) == 0) {
        plan.title_holders = {a.player, b.player};
        plan.reach[winner] = last->stage;
        last->winner.reset();
    }
}

} // namespace

Plan Knockout::plan(const Ledger& ledger) {
    const Roster roster = ledger.roster();
    std::vector<Place> places;
    for (const int seed : bracket_for(ledger.lineup.size())) {
        const bool is_taken =
            seed < std::ssize(ledger.lineup) && !roster.is_annulled(ledger.lineup[seed]);
        places.push_back(is_taken ? Place{.seed = seed} : Place{});
    }
    const auto player_in = [&](Place place) {
        return place.seed ? std::optional(ledger.lineup[*place.seed]) : std::nullopt;
    };
    Plan plan;
    for (int stage = 0; places.size() > 1; ++stage) {
        std::vector<Place> winners;
        for (const auto rivals : places | ranges::views::chunk(2)) {
            winners.push_back(decide_match(ledger, roster, stage, rivals[0], rivals[1], plan));
            const auto winner = player_in(winners.back());
            plan.bracket.push_back({stage,
                                    {player_in(rivals[0]), player_in(rivals[1])},
                                    {rivals[0].pending, rivals[1].pending},
                                    winner});
            if (winner) {
                plan.reach[*winner] = stage + 1;
            }
        }
        places = std::move(winners);
    }
    award_title(ledger, roster, plan);
    return plan;
}

Knockout::Place Knockout::decide_match(const Ledger& ledger, const Roster& roster, int stage,
                                       Place one, Place another, Plan& plan) const {
    if (one.pending || another.pending) {
        const auto may_play = [&](Place place) {
            return place.pending || (place.seed && roster.is_active(ledger.lineup[*place.seed]));
        };
        plan.games_to_come += may_play(one) && may_play(another) ? best_of_ / 2 + 1 : 0;
        return {.pending = true};
    }
    if (!one.seed || !another.seed) {
        return one.seed ? one : another;
    }
    const Place better = one.seed < another.seed ? one : another;
    const Place worse = one.seed < another.seed ? another : one;
    const PlayerId top_seed = ledger.lineup[*better.seed];
    const PlayerId low_seed = ledger.lineup[*worse.seed];
    const bool top_seed_left = roster.left_first(top_seed, low_seed);
    const bool low_seed_left = roster.left_first(low_seed, top_seed);
    std::optional<PlayerId> forfeit_winner;
    if (top_seed_left != low_seed_left) {
        forfeit_winner = top_seed_left ? low_seed : top_seed;
    }
    Match match = ledger.as_planned({.stage = stage,
                                     .a = top_seed,
                                     .b = low_seed,
                                     .first_opening = stage * ((best_of_ + 1) / 2 + playoffs_)});
    match.length = length_needed(match, forfeit_winner);
    plan.encounters.push_back(match);

    const bool is_played_out = match.missing_of(match.length) == 0;
    if (!is_played_out && !forfeit_winner) {
        return {.pending = !top_seed_left};
    }
    const auto [a, b] = score_match(match, TournamentFormat::knockout, roster).sides;
    PlayerId winner = is_played_out ? top_seed : *forfeit_winner;
    if (a.points() != b.points()) {
        winner = a.points() > b.points() ? a.player : b.player;
    }
    return winner == top_seed ? better : worse;
}

/// Returns the fewest games after which the match could be over, so that no unnecessary game is
/// started. Unplayed games count as wins for `forfeit_winner` if there is one, and otherwise may go
/// either way.
int Knockout::length_needed(const Match& match, std::optional<PlayerId> forfeit_winner) const {
    const GameScore missing = !forfeit_winner             ? GameScore::unplayed
                              : forfeit_winner == match.a ? GameScore::a_won
                                                          : GameScore::b_won;
    int lead = 0;
    int unknown = 0;
    for (int length = 0;; ++length) {
        const int left = best_of_ - length;
        const int widest_lead = std::abs(lead) + unknown;
        const bool may_be_over = left > 0
                                     ? widest_lead > left
                                     : left % 2 == 0 && (widest_lead > 0 || -left == 2 * playoffs_);
        if (may_be_over) {
            return length;
        }
        const GameScore score =
            match.score(length) == GameScore::unplayed ? missing : match.score(length);
        lead += score == GameScore::a_won ? 1 : score == GameScore::b_won ? -1 : 0;
        unknown += score == GameScore::unplayed ? 1 : 0;
    }
}

} // namespace hexarena
