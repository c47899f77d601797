#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// A player's lead over one opponent, and their games against each other.
struct HeadToHead {
    std::string opponent;
    std::optional<Estimate> lead; ///< Estimated from all games; unset if no games connect the two.
    std::int64_t games = 0;       ///< Between the two.
    double wins = 0;
};

struct Comparison {
    std::string player;
    std::vector<HeadToHead> opponents;
    std::vector<std::string> notes;
};

/// Compares `player` with each of `opponents`, or with every listed player if there are none.
/// Throws `UsageError` for an unknown name.
Comparison compare(const ResultSet& results, const RatingList& list, const std::string& player,
                   const std::vector<std::string>& opponents);

/// A player's results in the games of one kind.
struct ScoreLine {
    std::string label;
    std::int64_t games = 0;
    double wins = 0;
};

/// One player's results, by opponent, board, opening and swap.
struct PlayerScores {
    /// Each has the kind with the most games first.
    std::vector<ScoreLine> opponents;
    std::vector<ScoreLine> boards;
    std::vector<ScoreLine> openings; ///< As "13x13, opened c2", or "swapped" or "answered".
    /// "swapped", "did not swap", "was swapped" and "was not swapped", where there was a choice.
    std::vector<ScoreLine> swaps;
};

/// Counts one player's games while all are read.
class PlayerScoreCounter {
public:
    /// `name` is the player's name after any alias.
    explicit PlayerScoreCounter(std::string name) : name_(std::move(name)) {}

    /// It can serve as the visitor of `read_results`.
    void add(const GameRecord& record, const RatedGame& rated, bool is_whole);

    PlayerScores scores() const;

private:
    using Lines = std::map<std::string, ScoreLine>;

    std::string name_;
    Lines opponents_;
    Lines boards_;
    Lines openings_;
    Lines swaps_;
};

/// A player's rating at one time.
struct RatingAtStep {
    std::string label;
    Rating rating;
    std::int64_t games = 0; ///< Those that it counts.
};

/// The player's ratings in the steps in which the player played.
std::vector<RatingAtStep> steps_of_player(const RatingHistory& history, int player);

/// The highest of those or, under the history model, of the player's monthly ratings. One with
/// fewer than `least_established_games` games, or that is only a bound, counts only if it is the
/// last. Nothing if there is none.
std::optional<RatingAtStep> peak_of(const RatingList& list, const RatingHistory& history,
                                    int player);

/// When the peak was, as "in 2024-05" or "after game 120".
std::string peak_time(const RatingList& list, const RatingHistory& history,
                      const RatingAtStep& peak);

/// The period that suits the time in which one player played; see `automatic_period`.
std::optional<Period> period_for_player(const ResultSet& results, int player);

} // namespace hexarena
