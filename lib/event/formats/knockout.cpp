#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/chunk.hpp>
#include <range/v3/view/map.hpp>

#include "lib/event/formats/league.hpp"
#include "lib/event/schedule/event_standings.hpp"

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

/// One match of the bracket, whose players may not be known yet.
struct BracketMatch {
    int stage = 0;
    /// The players in the upper and the lower place. A place without a player is empty or pending.
    std::array<std::optional<PlayerId>, 2> players;
    /// Whether each place waits for a match of the previous stage.
    std::array<bool, 2> is_pending{};
    std::optional<PlayerId> winner;
};

/// Single elimination in matches of the best of `games`, seeded in the order of the line-up, with
/// byes for the best seeds. Games count in playing order, and a match ends as soon as the trailing
/// player cannot catch up. A tied match continues with up to `playoffs` pairs of games, after which
/// the better seed advances.
///
/// A player who has left forfeits the unplayed games and loses a tie. The place of an annulled
/// player is empty from the first round.
class Knockout final : public Format {
public:
    Knockout()
        : Format({.name = "knockout",
                  .ranking = "Ranked by the rounds won.",
                  .has_rounds = true,
                  .cuts_matches_short = true,
                  .counts_extra_games = false,
                  .pairs_from_results = true}) {}

    Settings settings() override { return {playoffs_setting(playoffs_)}; }

    /// Stored rules without the key have no playoffs, so this default is for files alone.
    void complete(const ConfigNode& root, std::int64_t /*players*/) override {
        constexpr int default_playoffs = 5;
        playoffs_ = root.find("playoffs") ? playoffs_ : default_playoffs;
    }

    void require_same_structure(const Format& before, bool has_same_lineup) const override {
        require_same_lineup(has_same_lineup, "knockout");
        if (games != before.games || playoffs_ != dynamic_cast<const Knockout&>(before).playoffs_) {
            throw UsageError(
                R"("games" and "playoffs" of a knockout are fixed once it has begun; use a new database)");
        }
    }

    Plan plan(const Ledger& ledger) override {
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
        bracket_.clear();
        title_holders_.clear();
        for (int stage = 0; places.size() > 1; ++stage) {
            std::vector<Place> winners;
            for (const auto rivals : places | ranges::views::chunk(2)) {
                winners.push_back(decide_match(ledger, roster, stage, rivals[0], rivals[1], plan));
                const auto winner = player_in(winners.back());
                bracket_.push_back({stage,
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

    bool has_later_games(PlayerId player) const override {
        return std::ranges::any_of(bracket_, [&](const BracketMatch& match) {
            return !match.winner && std::ranges::count(match.players, player) > 0;
        });
    }

    RankingKey ranking_key(const Standing& line) const override {
        return {static_cast<double>(std::ranges::count(title_holders_, line.player)),
                1.0 * line.reach};
    }

    std::optional<NoChampion>
    obstacle_to_title(const Roster& /*roster*/,
                      const std::vector<Standing>& /*standings*/) const override {
        return title_holders_.empty() ? std::optional(NoChampion::nobody_left) : std::nullopt;
    }

    std::vector<Round> rounds(const Ledger& ledger) const override {
        const Roster roster = ledger.roster();
        std::map<int, Round> rounds;
        for (const auto& [stage, players, is_pending, winner] : bracket_) {
            const auto round = [&, number = stage + 1]() -> Round& {
                return rounds.try_emplace(number, Round{number}).first->second;
            };
            if (players[0] && players[1]) {
                const Match& match = ledger.matches()[*ledger.find(stage, *players[0], players[1])];
                round().matches.push_back({score_match(match, *this, roster), winner});
            } else if (winner) {
                round().byes.push_back(*winner);
            }
        }
        return rounds | ranges::views::values | ranges::to_vector;
    }

    std::string round_name(int stage) const override {
        const std::array<std::string, 3> last_names{"Final", "Semi-final", "Quarter-final"};
        const int later = bracket_.back().stage - stage;
        return later < std::ssize(last_names) ? last_names[later]
                                              : fmt::format("Round {}", stage + 1);
    }

    std::vector<std::string> conclusions(const EventStandings& event) const override {
        std::vector<std::string> sentences;
        for (const Round& round : event.rounds) {
            for (const auto& [score, winner] : round.matches) {
                const auto& [a, b] = score.sides;
                if (winner && a.wins == b.wins && a.forfeit_wins + b.forfeit_wins == 0) {
                    sentences.push_back(fmt::format(
                        "{} and {} stayed tied in round {}, so the better seed, {}, went on.",
                        event.players[a.player].name, event.players[b.player].name, round.number,
                        event.players[*winner].name));
                }
            }
        }
        return sentences;
    }

    RankingColumns columns(const std::vector<Standing>& /*standings*/) const override {
        return {.leading = {{"Rounds won", &Standing::reach}}};
    }

    RoundsLayout rounds_layout(const EventStandings& event) const override {
        RoundsLayout layout{"Bracket", "Round", /*is_bracket=*/true};
        const Roster roster = event.ledger.roster();
        for (int number = 1; const auto& [stage, players, is_pending, winner] : bracket_) {
            ListedMatch& listed = layout.matches.emplace_back(ListedMatch{round_name(stage)});
            if (players[0] && players[1]) {
                const Match& match =
                    event.ledger.matches()[*event.ledger.find(stage, *players[0], players[1])];
                listed = event.listed({score_match(match, *this, roster), winner}, listed.round);
            } else if (winner) {
                listed.names[0] = listed.winner = event.players[*winner].name;
                listed.note = "bye";
            } else {
                // The matches are numbered stage by stage, so the two whose winners meet in this
                // one are found by doubling its number.
                const int feeder = 2 * number - static_cast<int>(bracket_.size()) - 2;
                for (const int side : {0, 1}) {
                    listed.names[side] = players[side] ? event.players[*players[side]].name
                                         : is_pending[side]
                                             ? fmt::format("(winner of match {})", feeder + side)
                                             : "(nobody)";
                }
            }
            listed.number = number++;
        }
        return layout;
    }

private:
    /// A place in the bracket. It holds a seed, is empty, or is pending until an earlier match
    /// ends.
    struct Place {
        std::optional<int> seed;
        bool pending = false;
    };

    /// Adds the match between two places to the plan if both are filled, and returns the winner's
    /// place in the next round.
    Place decide_match(const Ledger& ledger, const Roster& roster, int stage, Place one,
                       Place another, Plan& plan) const {
        if (one.pending || another.pending) {
            const auto may_play = [&](Place place) {
                return place.pending ||
                       (place.seed && roster.is_active(ledger.lineup[*place.seed]));
            };
            plan.games_to_come += may_play(one) && may_play(another) ? games / 2 + 1 : 0;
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
                                         .first_opening = stage * ((games + 1) / 2 + playoffs_)});
        match.length = length_needed(match, forfeit_winner);
        plan.encounters.push_back(match);

        const bool is_played_out = match.missing_of(match.length) == 0;
        if (!is_played_out && !forfeit_winner) {
            return {.pending = !top_seed_left};
        }
        const auto [a, b] = score_match(match, *this, roster).sides;
        PlayerId winner = is_played_out ? top_seed : *forfeit_winner;
        if (a.points() != b.points()) {
            winner = a.points() > b.points() ? a.player : b.player;
        }
        return winner == top_seed ? better : worse;
    }

    /// Returns the fewest games after which the match could be over, so that no unnecessary game is
    /// started. Unplayed games count as wins for `forfeit_winner` if there is one, and otherwise
    /// may go either way.
    int length_needed(const Match& match, std::optional<PlayerId> forfeit_winner) const {
        const GameScore missing = !forfeit_winner             ? GameScore::unplayed
                                  : forfeit_winner == match.a ? GameScore::a_won
                                                              : GameScore::b_won;
        int lead = 0;
        int unknown = 0;
        for (int length = 0;; ++length) {
            const int left = games - length;
            const int widest_lead = std::abs(lead) + unknown;
            const bool may_be_over =
                left > 0 ? widest_lead > left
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

    /// A seed may settle who goes on, but not who is champion. The title is at stake in the last
    /// match that the bracket's winner played, after which there can only be byes.
    void award_title(const Ledger& ledger, const Roster& roster, Plan& plan) {
        if (bracket_.empty() || !bracket_.back().winner) {
            return;
        }
        const PlayerId winner = *bracket_.back().winner;
        title_holders_ = {winner};
        const auto last = std::find_if(bracket_.rbegin(), bracket_.rend(), [&](const auto& one) {
            return one.winner == winner && one.players[0] && one.players[1];
        });
        if (last == bracket_.rend()) {
            return;
        }
        const Match match =
            ledger.as_planned(*std::ranges::find_if(plan.encounters, [&](const auto& one) {
                return one.stage == last->stage && (one.a == winner || one.b == winner);
            }));
        const auto [a, b] = score_match(match, *this, roster).sides;
        if (a.points() == b.points() && match.missing_of(match.length) == 0) {
            title_holders_ = {a.player, b.player};
            plan.reach[winner] = last->stage;
            last->winner.reset();
        }
    }

    int playoffs_ = 0;
    std::vector<BracketMatch> bracket_; ///< Stage by stage, and from top to bottom.
    std::vector<PlayerId>
        title_holders_; ///< The winner, or both players of a final that stayed tied.
};

} // namespace

AnyFormat knockout_format() {
    return Knockout();
}

} // namespace hexarena
