#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/timeline.hpp"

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

/// Counts one player's games while all are read. Which spellings are that player's is known only at
/// the end, so it counts for every player whose name is `folded` alike.
class PlayerScoreCounter {
public:
    /// Counts for every player.
    PlayerScoreCounter() = default;

    /// `name` is the player's name after any alias.
    explicit PlayerScoreCounter(std::string_view name);

    /// It can serve as the visitor of `read_results`.
    void add(const GameRecord& record, const RatedGame& rated, bool is_whole);

    /// `names` are those of the `ResultSet`, in which the player has this number.
    PlayerScores scores(int player, const std::vector<std::string>& names) const;

private:
    using Lines = std::map<std::string, ScoreLine>;

    struct Counts {
        std::map<int, ScoreLine> opponents;
        Lines boards;
        Lines openings;
        Lines swaps;
    };

    void add_seat(const GameRecord& record, const RatedGame& rated, bool is_whole, bool is_first);

    std::optional<std::string> key_;
    std::unordered_map<int, bool> is_alike_;
    std::map<int, Counts> counts_;
};

/// A player's rating at one time.
struct RatingAtStep {
    std::string label;
    Rating rating;
    std::int64_t games = 0;  ///< Those that it counts.
    std::string_view remark; ///< See `remark_on`.
};

/// The rating of a player who is listed in the step with this label.
RatingAtStep rating_at(const std::string& label, const ListedPlayer& player);

/// A player's highest rating.
struct Peak : RatingAtStep {
    std::string when; ///< As "in 2024-05", "after game 120" or "now".
};

/// The highest of the player's current rating in `list` and the earlier ones: the monthly ratings
/// under the history model, and otherwise `steps`, which are those of `timeline` in which the
/// player played. An earlier rating counts only if it has `least_established_games` games and no
/// bound.
Peak peak_of(const RatingList& list, const ListedPlayer& player, const Timeline& timeline,
             std::span<const RatingAtStep> steps);

/// The period that suits the time in which one player played; see `automatic_period`.
std::optional<Period> period_for_player(const ResultSet& results, int player);

} // namespace hexarena
