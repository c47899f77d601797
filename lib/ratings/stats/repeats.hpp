#pragma once

// Detects repeated games. Deterministic engines play the same game again from the same start, and
// such copies must count as one observation. Games that are identical by chance all count.

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace hexarena {

/// Two hashes that identify a game among those with the same players in the same seats.
struct GameTrace {
    std::uint32_t start = 0; ///< A hash of the starting conditions: the rules and the opening.
    /// A hash of the moves and the winner, or 0 if the moves are unknown.
    std::uint32_t course = 0;

    bool is_known() const { return course != 0; }
};

/// The games that two players played from the same starting conditions.
struct StartGroup {
    std::uint32_t course = 0; ///< The hash of the first game's moves and winner.
    int count = 0;
    /// Whether any game differed from the first.
    bool varies = false;
};

/// Groups the games of two players by their starting conditions. If all games of a group are
/// identical, all but the first are copies. The exception is players who varied their play in most
/// groups of two or more games: for them, a small group of identical games is attributed to chance.
class StartGroups {
public:
    /// This many identical games are copies even between players who vary their play.
    static constexpr int too_many_for_chance = 8;

    /// Adds a game, and returns its updated group.
    StartGroup add(std::uint64_t start, std::uint32_t course);

    /// Returns whether the games differ in most of the groups that have two or more.
    bool do_players_vary() const { return 2 * varied_ > recurring_; }
    /// Returns whether the later games of a group are copies of its first. The group must exist.
    bool holds_copies(std::uint64_t start) const;
    std::size_t size() const { return groups_.size(); }

private:
    std::unordered_map<std::uint64_t, StartGroup> groups_;
    int recurring_ = 0; ///< The number of groups with two or more games.
    int varied_ = 0;
};

struct TracedGame {
    int first = 0;
    int second = 0;
    GameTrace trace;
};

/// Returns for each game whether it is a copy of an earlier one. A game with unknown moves never
/// is.
std::vector<bool> find_copies(std::span<const TracedGame> games);

/// Counts repeats: games with the players, seats, moves and winner of an earlier one, whether or
/// not they are copies. A game with unknown moves never is one.
class RepeatCounter {
public:
    /// Returns whether the game is a repeat.
    bool add(const TracedGame& game);
    std::int64_t count() const { return count_; }

private:
    std::unordered_set<std::uint64_t> seen_;
    std::int64_t count_ = 0;
};

} // namespace hexarena
