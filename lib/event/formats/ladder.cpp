#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "lib/event/formats/rated_batches.hpp"
#include "lib/ratings/stats/adaptive.hpp"
#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

constexpr int batches_in_placing = 5;
constexpr double unknown_lead_error = 600;
/// Of the players whose ratings can be compared with its own, a player meets only those who are at
/// most this many places away in the ranking. Weighing a rival takes longer the larger the ladder
/// is.
constexpr int widest_reach = 50;

/// Chooses opponents for one batch. Players are named by their place among the active ones.
class OpponentChoice {
public:
    OpponentChoice(const Ledger& ledger, const std::vector<PlayerId>& players)
        : players_(players), next_openings_(next_openings(ledger)),
          fit_(fit_ratings(tally_among(ledger, find_evidence(ledger), players))),
          ranks_(players.size()) {
        for (int rank = 0; const int player : ranking_of(fit_)) {
            ranks_[player] = rank++;
        }
    }

    /// Returns nothing if everyone else already meets this player in the batch.
    std::optional<Encounter> next_encounter(int own, bool is_first) {
        std::optional<int> best;
        double best_merit = -1;
        for (int rival = 0; rival < std::ssize(players_); ++rival) {
            if (const double value = rival != own ? merit(own, rival, is_first) : -1;
                value > best_merit && !taken_.contains(std::minmax(own, rival))) {
                best = rival;
                best_merit = value;
            }
        }
        if (!best) {
            return std::nullopt;
        }
        taken_.insert(std::minmax(own, *best));
        return Encounter{
            .a = players_[own], .b = players_[*best], .first_opening = pairs_between(own, *best)};
    }

private:
    int pairs_between(int own, int rival) const {
        const auto found = next_openings_.find(std::minmax(players_[own], players_[rival]));
        return found == next_openings_.end() ? 0 : found->second;
    }

    double merit(int own, int rival, bool is_first) const {
        if (is_first) {
            // Meeting someone who joined earlier links every newcomer to the rest.
            return (players_[rival] < players_[own] ? 1 : 0) + 0.5 / std::abs(own - rival);
        }
        if (std::abs(ranks_[own] - ranks_[rival]) > widest_reach &&
            fit_.ratings[own].group == fit_.ratings[rival].group) {
            return 0;
        }
        // Games tell most if they are even, and if the lead is uncertain, as it is across a weak
        // link of the ladder.
        const Estimate lead = fit_.difference(own, rival).value_or(Estimate{0, unknown_lead_error});
        const double variance = std::pow(std::min(lead.se, unknown_lead_error) / elo_per_logit, 2);
        return expected_information(lead.elo / elo_per_logit, variance) * variance;
    }

    const std::vector<PlayerId>& players_;
    std::map<std::pair<PlayerId, PlayerId>, int> next_openings_;
    Fit fit_;
    std::vector<int> ranks_;
    std::set<std::pair<int, int>> taken_;
};

/// Places each player but the tournament's first with `games` games of its own, in which it is the
/// `a` of the match. They come in a few batches: the first against its neighbour in the line-up,
/// and the others against those whose games tell most about its rating. A player who has been
/// placed plays on only as an opponent of newcomers.
class Ladder final : public RatedBatches {
public:
    Ladder() : RatedBatches("ladder") { games = 40; }

    Plan plan(const Ledger& ledger) override {
        const Roster roster = ledger.roster();
        Plan plan;
        std::vector<int> own_games(ledger.player_count);
        int stage = 0;
        bool is_waiting = false;
        for (const Match& match : ledger.matches()) {
            stage = std::max(stage, match.stage);
            if (match.is_paired()) {
                plan.encounters.push_back(match);
                own_games[match.a] += match.played() + roster.open_games(match);
                is_waiting |= roster.open_games(match) > std::ssize(match.abandoned());
            }
        }
        const std::vector<PlayerId> players = ledger.active_players();
        const auto games_due = [&](PlayerId player) {
            const bool is_placed = player == 0 || players.size() < 2;
            return is_placed ? 0 : std::max(0, games - own_games[player]);
        };
        int newcomers = 0;
        for (const PlayerId player : players) {
            plan.games_to_come += games_due(player);
            newcomers += games_due(player) > 0 ? 1 : 0;
        }
        if (is_waiting || newcomers == 0) {
            return plan;
        }

        const int batch = std::max((games - 1) / batches_in_placing + 1,
                                   std::min(terms().games_at_once / newcomers, games / 2));
        OpponentChoice choice(ledger, players);
        for (int place = 0; place < std::ssize(players); ++place) {
            const int due = games_due(players[place]);
            if (auto encounter = due > 0
                                     ? choice.next_encounter(place, own_games[players[place]] == 0)
                                     : std::nullopt) {
                encounter->stage = stage + 1;
                encounter->length = std::min(due, batch + batch % 2);
                plan.games_to_come -= encounter->length;
                plan.encounters.push_back(*encounter);
            }
        }
        return plan;
    }

    bool has_later_games(PlayerId /*player*/) const override {
        return last_plan().games_to_come > 0;
    }
};

} // namespace

AnyFormat ladder_format() {
    return Ladder();
}

} // namespace hexarena
