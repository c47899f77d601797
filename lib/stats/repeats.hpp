#pragma once

// Telling copies of a game, which are one piece of evidence, from games that are alike by chance.

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace hexarena {

/// Two hashes that tell whether games of the same players, in the same seats, are the same.
struct GameTrace {
    std::uint32_t start = 0;  ///< Of all that the players were given: the rules and the opening.
    std::uint32_t course = 0; ///< Of the moves and the winner; 0 if the moves are unknown.

    bool is_known() const { return course != 0; }
};

/// The games of two players that had one start.
struct StartGroup {
    std::uint32_t course = 0; ///< Of the first.
    int count = 0;
    bool varies = false;
};

/// Sorts the games of two players by their start. Where a start always gave the same game, all but
/// the first are copies. But if the players varied from most of the starts that they had more than
/// once, a short run of like games is put down to chance.
class StartGroups {
public:
    /// So many like games are copies even between players who vary.
    static constexpr int too_many_for_chance = 8;

    /// Returns the game's group, as it is with that game in it.
    StartGroup add(std::uint64_t start, std::uint32_t course);

    bool do_players_vary() const { return 2 * varied_ > recurring_; }
    bool holds_copies(std::uint64_t start) const;
    std::size_t size() const { return groups_.size(); }

private:
    std::unordered_map<std::uint64_t, StartGroup> groups_;
    int recurring_ = 0; ///< Groups of more than one game.
    int varied_ = 0;
};

struct TracedGame {
    int first = 0;
    int second = 0;
    GameTrace trace;
};

/// For each game, whether it is a copy of an earlier one.
std::vector<bool> find_copies(std::span<const TracedGame> games);

} // namespace hexarena
