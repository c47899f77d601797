#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "lib/event/formats/league.hpp"
#include "lib/event/schedule/event_standings.hpp"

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

bool has_playoff_begun(const Ledger& ledger, int stage, const std::vector<PlayerId>& players) {
    return std::ranges::any_of(ledger.matches(), [&](const Match& match) {
        return match.stage == stage && match.played() > 0 &&
               std::ranges::count(players, match.a) > 0 && std::ranges::count(players, match.b) > 0;
    });
}

/// A round-robin: every player plays `games` games against every other. Players who then share the
/// lead play each other a further pair of games, up to `playoffs` times, until one is ahead. A
/// leader who has left forfeits those games.
class RoundRobin final : public League {
public:
    RoundRobin() : League("round-robin", "", /*do_contenders_meet=*/true) {}

    Settings settings() override { return {playoffs_setting(playoffs_)}; }

    std::int64_t pairings_among(std::int64_t players) const override {
        return players * (players - 1) / 2;
    }

    Plan plan(const Ledger& ledger) override {
        const Roster roster = ledger.roster();
        Plan plan;
        std::vector<PlayerId> field = ledger.lineup;
        std::erase_if(field, [&](PlayerId player) {
            return !roster.is_active(player) && !roster.left_with(player, WithdrawalTerms::forfeit);
        });
        add_all_play_all(plan, field, {.length = games});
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
                {.stage = stage + 1, .length = 2, .first_opening = (games - 1) / 2 + stage + 1});
        }
        return plan;
    }

    bool must_be_finished(const Encounter& match) const override { return match.stage > 0; }

    /// Playoffs affect only `reach`.
    bool scores_points(const Match& match) const override { return match.stage <= 0; }

    std::string round_name(int stage) const override {
        return stage > 0 ? fmt::format("Playoff {}", stage) : "";
    }

    RankingColumns columns(const std::vector<Standing>& standings) const override {
        RankingColumns shown = Format::columns(standings);
        if (has_any(standings, &Standing::reach)) {
            shown.tie_breaks.push_back({"Playoffs", &Standing::reach});
        }
        shown.tie_breaks.push_back({"Head-to-head", &Standing::head_to_head});
        shown.tie_breaks.push_back({"Sonneborn-Berger", &Standing::sonneborn_berger});
        return shown;
    }

    bool crosstable_explains_ranking() const override { return playoffs_ == 0; }

    RoundsLayout rounds_layout(const EventStandings& event) const override {
        return event.listed_rounds("Playoffs", "Playoff", 1);
    }

private:
    /// Returns each player's deciding points in a planned stage, or nothing if the stage has games
    /// left to play.
    std::optional<std::vector<std::int64_t>>
    points_in(const Plan& plan, int stage, const Ledger& ledger, const Roster& roster) const {
        bool is_over = false;
        const MatchScorer deciding = deciding_games_in(ledger, [&](const auto& add) {
            is_over = visit_stage(plan, stage, ledger, [&](const Match& match) {
                add(match);
                return roster.open_games(match) == 0;
            });
        });
        if (!is_over) {
            return std::nullopt;
        }
        std::vector<std::int64_t> points(ledger.player_count);
        visit_stage(plan, stage, ledger, [&](const Match& match) {
            const MatchScore score =
                stage == 0 ? deciding(match) : score_match(match, *this, roster);
            for (const SideScore& side : score.sides) {
                points[side.player] += side.points();
            }
            return true;
        });
        return points;
    }

    int playoffs_ = 0;
};

} // namespace

AnyFormat round_robin_format() {
    return RoundRobin();
}

} // namespace hexarena
