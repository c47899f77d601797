#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "formats/source/source_options.hpp"
#include "lib/analysis/openings/statistics.hpp"
#include "lib/game/record/conduct.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// The games of one board size and variant.
struct BoardDigest {
    BoardSize size;
    OpeningCounter first_moves;
};

/// A player's conduct, with what only whole records show.
struct PlayerDigest : Conduct {
    double longest_move = 0; ///< In seconds.
};

/// A game for the report's list.
struct KeptGame {
    std::int64_t number = 0; ///< From 1, among the games that were read.
    GameRecord record;
    RatedGame rated;
    bool is_whole = false; ///< Whether it has moves, and not only a result.
    bool is_rated = true;
};

/// The statistics that a report shows besides the ratings, and its list of games, gathered in
/// bounded memory.
class GameDigest {
public:
    /// Keeps the latest `most_games` games, or by default as many as fit a page of about 12 MB.
    explicit GameDigest(std::optional<std::size_t> most_games) : most_games_(most_games) {}

    /// Counts a rated game. It can serve as the visitor of `read_results`.
    void add(const GameRecord& record, const RatedGame& rated, bool is_whole);

    /// Counts the play of a game that is not rated, and lists it. It can serve as the other
    /// visitor.
    void add_unrated(const GameRecord& record, bool is_whole);

    /// From now on, counts and keeps only the games of these players; see `Selection::players`.
    void focus_on(std::vector<std::string> players) { selection_.players = std::move(players); }
    /// The numbers of the rated players that this has matched.
    const std::set<int>& focus() const { return focus_; }

    /// How many games it was given for the list, whether or not it has kept them.
    std::int64_t offered() const { return offered_; }
    /// How many more it could not list without giving them seats or a place in the order.
    std::int64_t without_place() const { return without_place_; }

    /// By a name such as `11x11` or `7x7 beck`.
    const std::map<std::string, BoardDigest>& boards() const { return boards_; }
    /// How many games had each number of moves.
    const std::vector<std::int64_t>& lengths() const { return lengths_; }
    const std::map<Reason, std::int64_t>& endings() const { return endings_; }
    /// By `normal_name`.
    const std::map<std::string, PlayerDigest>& players() const { return players_; }
    const std::deque<KeptGame>& kept() const { return kept_; }
    /// The event of all the games; empty unless they share one.
    const std::string& event() const { return event_; }

private:
    void count_play(const GameRecord& record);
    void keep(KeptGame game);

    std::optional<std::size_t> most_games_;
    Selection selection_;
    std::set<int> focus_;
    std::int64_t games_ = 0;
    std::int64_t offered_ = 0;
    std::int64_t without_place_ = 0;
    bool has_rated_game_ = false;
    std::string event_;
    std::map<std::string, BoardDigest> boards_;
    std::vector<std::int64_t> lengths_;
    std::map<Reason, std::int64_t> endings_;
    std::map<std::string, PlayerDigest> players_;
    std::deque<KeptGame> kept_;
    std::size_t kept_bytes_ = 0;
};

} // namespace hexarena
