#include "lib/event/schedule/round_robin.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "lib/event/schedule/deciding_games.hpp"
#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/match_score.hpp"

namespace hexarena {
namespace {

void add_all_play_all(Plan& plan, const std::vector<PlayerId>& players, Encounter pattern) {
    for (std::size_t i = 0; i < players.size(); ++i) {
        for (std::size_t j = i + 1; j < players.size(); ++j) {
            // With an odd number of games, this shares out the extra first seats evenly.
            const bool is_reversed = pattern.length % 2 == 1 && (i + j) % 2 == 0;
            pattern.a = players[is_reversed ? j : i];
            pattern.b = players[is_reversed ? i : j];
            plan.encounters.push_back(pattern);
        }
    }
}

/// Returns the line-up, followed by the players who have been removed from it.
std::vector<PlayerId> everyone_in(const Ledger& ledger) {
    std::vector<PlayerId> players = ledger.lineup;
    for (PlayerId player = 0; player < ledger.player_count; ++player) {
        if (std::ranges::count(ledger.lineup, player) == 0) {
            players.push_back(player);
        }
    }
    return players;
}

/// Visits the matches of a planned stage until `visit` returns false, and returns whether it never
/// did.
bool visit_stage(const Plan& plan, int stage, const Ledger& ledger,
                 const std::function<bool(const Match&)>& visit) {
    std::vector<bool> is_planned(ledger.matches().size());
    for (const Encounter& encounter : plan.encounters) {
        if (encounter.stage == stage) {
            if (const auto index = ledger.find(stage, encounter.a, encounter.b)) {
                is_planned[*index] = true;
            }
            if (!visit(ledger.as_planned(encounter))) {
                return false;
            }
        }
    }
    // Unscheduled games, and the games of players who have left, belong to the main stage.
    for (std::size_t index = 0; stage == 0 && index < is_planned.size(); ++index) {
        if (!is_planned[index] && ledger.matches()[index].stage <= 0) {
            Match match = ledger.matches()[index];
            match.length = 0;
            visit(match);
        }
    }
    return true;
}

/// Returns each player's deciding points in a planned stage, or nothing if the stage has games left
/// to play.
std::optional<std::vector<std::int64_t>> points_in(const Plan& plan, int stage,
                                                   const Ledger& ledger, const Roster& roster) {
    DecidingGames deciding(ledger, {.kind = TournamentFormat::round_robin});
    const bool is_over = visit_stage(plan, stage, ledger, [&](const Match& match) {
        deciding.add(match);
        return roster.open_games(match) == 0;
    });
    if (!is_over) {
        return std::nullopt;
    }
    deciding.settle();
    std::vector<std::int64_t> points(ledger.player_count);
    visit_stage(plan, stage, ledger, [&](const Match& match) {
        const MatchScore score = stage == 0
                                     ? deciding.score(match)
                                     : score_match(match, TournamentFormat::round_robin, roster);
        for (const SideScore& side : score.sides) {
            points[side.player] += side.points();
        }
        return true;
    });
    return points;
}

bool has_playoff_begun(const Ledger& ledger, int stage, const std::vector<PlayerId>& players) {
    return std::ranges::any_of(ledger.matches(), [&](const Match& match) {
        return match.stage == stage && match.played() > 0 &&
               std::ranges::count(players, match.a) > 0 && std::ranges::count(players, match.b) > 0;
    });
}

} // namespace

Plan RoundRobin::plan(const Ledger& ledger) {
    const Roster roster = ledger.roster();
    Plan plan;
    std::vector<PlayerId> field = ledger.lineup;
    std::erase_if(field, [&](PlayerId player) {
        return !roster.is_active(player) && !roster.left_with(player, WithdrawalTerms::forfeit);
    });
    add_all_play_all(plan, field, {.length = games_});
    keep_forfeited_matches(ledger, plan);

    std::vector<PlayerId> leaders = everyone_in(ledger);
    std::erase_if(leaders, [&](PlayerId player) { return roster.is_annulled(player); });
    for (int stage = 0; leaders.size() > 1; ++stage) {
        const auto points = points_in(plan, stage, ledger, roster);
        if (!points) {
            break;
        }
        const auto points_of = [&](PlayerId player) { return (*points)[player]; };
        const std::int64_t most = points_of(std::ranges::max(leaders, {}, points_of));
        std::erase_if(leaders, [&](PlayerId player) { return points_of(player) < most; });
        for (const PlayerId player : leaders) {
            plan.reach[player] = stage;
        }
        // A playoff that was played under earlier settings still counts.
        if (stage >= playoffs_ && !has_playoff_begun(ledger, stage + 1, leaders)) {
            break;
        }
        add_all_play_all(
            plan, leaders,
            {.stage = stage + 1, .length = 2, .first_opening = (games_ - 1) / 2 + stage + 1});
    }
    return plan;
}

} // namespace hexarena
