#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// A 128-bit hash. Collisions are negligible in sets of any realistic size.
struct Fingerprint {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    auto operator<=>(const Fingerprint&) const = default;

    struct Hash {
        std::size_t operator()(const Fingerprint& print) const noexcept { return print.low; }
    };
};

/// A hash that is equal for two copies of one record: the same board, players, moves, winner,
/// event, round, date and name. The moves alone are not enough, since games lost on time may have
/// none and engines repeat games. Nor is the name, which edited files may give to several games.
///
/// A game of one of our tournaments is known by that tournament, its number and its moves, and so
/// stays the same game when it is overruled or renamed. A row of results needs a `digest`.
Fingerprint identity_of(const GameRecord& record);

/// Gives a record its origin if only its name shows that, as in HSGF and in the exports of earlier
/// releases.
void recover_origin(GameRecord& record);

/// A hash that is equal for games with the same board, set-up and moves, up to rotation.
Fingerprint line_of_play(const GameRecord& record);

/// The same, except that a rotation makes another game.
Fingerprint exact_play(const GameRecord& record);

/// A stable hash of a game's moves, equal for games that are the same up to rotation.
std::int64_t stored_moves_hash(const std::vector<Move>& moves, BoardSize size);

/// A stable hash of the board, the variant and the text of an opening.
std::uint64_t start_hash(const Rules& rules, std::string_view opening);

/// Whether a record says which of its moves were a given opening, as those of our tournaments do.
bool states_opening(const GameRecord& record);

/// The same hash for a record. If it does not state its opening, the first move counts as that.
std::uint64_t start_hash(const GameRecord& record);

/// The record's own `digest`, or else one that is made from its moves.
PlayDigest digest_of(const GameRecord& record);

/// One game of a `DuplicateGroup`, and where it was found.
struct DuplicateGame {
    std::string file;
    std::int64_t number = 0;
    PerSeat<std::string> players;
    /// To the earlier games of its group: `original`, `same record`, `same moves` or `rotated`.
    std::string_view relation;
    GamePlace source; ///< As in its record.
};

/// Games that have the same moves, up to a half turn of the board.
struct DuplicateGroup {
    Fingerprint orientation; ///< Tells the moves of the first game from their rotation.
    std::size_t move_count = 0;
    std::vector<DuplicateGame> games;
};

/// Groups games by their moves, for `hex-record duplicates`.
class DuplicateFinder {
public:
    /// Adds game `number` of `file`. A game with neither moves nor a set-up is ignored.
    void add(const GameRecord& record, const std::string& file, std::int64_t number);

    /// Returns the groups of two games or more, in the order of their first games. Call it once,
    /// after the last `add`.
    std::vector<DuplicateGroup> take_groups();

private:
    std::vector<DuplicateGroup> groups_;
    std::unordered_map<Fingerprint, std::size_t, Fingerprint::Hash> group_numbers_;
    std::unordered_set<Fingerprint, Fingerprint::Hash> records_;
};

} // namespace hexarena
