#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "lib/rating/calendar.hpp"
#include "lib/record/game_record.hpp"
#include "lib/stats/repeats.hpp"
#include "lib/stats/tally.hpp"

namespace hexarena {

/// All that ratings need of a game. Players are numbered in the order of their first rated game.
struct RatedGame {
    int first = 0;
    int second = 0;
    float first_score = 0; ///< 0 or 1, or 1/2 for a draw.
    Day day = no_day;
};

/// The two games of an opening pair, as indexes of `ResultSet::games`.
struct GamePair {
    std::size_t earlier = 0;
    std::size_t later = 0;
};

/// Why a game is not rated.
enum class LeftOut : std::uint8_t {
    undecided,
    unnamed,
    self_play,
    repeated,
    invalid,
    position,
    other_game,
    unselected,
    forfeit,
};

/// From a name to the one to use, which has no alias itself.
using Aliases = std::map<std::string, std::string, std::less<>>;

/// How results are to be understood.
struct ResultOptions {
    Aliases aliases;
    /// Pairs a game that has no pair mark with the next of the same players in the other seats.
    bool assume_pairs = false;
    /// Takes every game for evidence of its own, even a copy of another.
    bool count_copies = false;
};

/// Collects the games to be rated, in order, and counts those that cannot be.
class ResultSet {
public:
    explicit ResultSet(ResultOptions options = {}) : options_(std::move(options)) {}

    /// Returns whether the game is rated, and so is now the last of `games`.
    bool add(const GameRecord& record);

    /// The same with a score for the first seat in place of the record's result.
    bool add(const GameRecord& record, std::optional<float> first_score);

    /// The same for a record without its moves, for which `trace` and their number stand in.
    bool add_traced(const GameRecord& record, GameTrace trace, int length);

    /// Counts games that were left out before they came here.
    void leave_out(LeftOut why, std::int64_t count = 1);

    const std::vector<std::string>& names() const { return names_; }
    const std::vector<RatedGame>& games() const { return games_; }
    /// In the order in which they were completed. A pair with a draw in it is not one.
    const std::vector<GamePair>& pairs() const { return pairs_; }
    std::int64_t assumed_pairs() const { return assumed_pairs_; }
    const std::map<LeftOut, std::int64_t>& left_out() const { return left_out_; }

    /// The names that have an alias and were never met.
    std::vector<std::string> unused_aliases() const;

    /// The number of the player with this name or alias. Throws `UsageError` that begins with
    /// `what` and suggests a near miss.
    int player_named(std::string_view name, std::string_view what) const;

    /// The games, or only those whose index is `wanted`, among all the players.
    Tally tally(const std::function<bool(std::size_t)>& wanted = {}) const;

    /// The same without the games that are copies of others among them.
    Tally evidence(const std::function<bool(std::size_t)>& wanted = {}) const;

    /// For each game; or empty, if no game has moves or if copies are to count.
    std::vector<GameTrace> traces() const;

    /// How many games have the seats and the moves of an earlier one, be they copies or not.
    std::int64_t repeats() const;

private:
    std::string resolved(std::string_view name) const;
    std::optional<std::pair<int, int>> numbers_of(const std::string& first,
                                                  const std::string& second);
    int enrol(const std::string& name);
    void match_pair(const std::string& mark);
    void note_trace(GameTrace trace, bool is_opening_stated);

    ResultOptions options_;
    std::vector<std::string> names_;
    std::unordered_map<std::string, int> numbers_; ///< By every spelling met.
    std::vector<RatedGame> games_;
    std::vector<GameTrace> traces_;       ///< Up to the last game that has one.
    std::vector<bool> is_opening_stated_; ///< Likewise.
    std::string last_date_;               ///< Of the last game; most games share it with the next.
    std::vector<GamePair> pairs_;
    std::map<std::tuple<int, int, std::string>, std::size_t> half_pairs_;
    std::int64_t assumed_pairs_ = 0;
    std::map<LeftOut, std::int64_t> left_out_;
};

} // namespace hexarena
