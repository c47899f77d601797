#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/arrays/npz.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// Games as the arrays `boards`, `to_move`, `winner`, `move` and `game`, with one entry for each
/// move. docs/python.md defines them. It holds a few bytes for each move, and no boards.
///
/// An entry is *turned* if it shows the game reflected and with the colours exchanged. That is so
/// for White's moves in the canonical form, and after a swap on a board that is not square, whose
/// shape would otherwise change.
class MoveArrays {
public:
    /// Without `size`, the board is that of the first game that is taken. Throws as `add` does.
    MoveArrays(std::optional<BoardSize> size, bool is_canonical);

    /// Gives a valid game the next number, and takes it unless it has a variant or set-up stones.
    /// Throws `UsageError` if its board is another, or if the canonical form is wanted and the
    /// board is not square.
    void add(const GameRecord& record);

    /// The number of games that were taken.
    std::int64_t games() const { return std::ssize(games_); }

    /// A text such as "arrays do not hold variants (2 games)". Empty if nothing was left out.
    std::string losses() const;

    /// They refer to this object, to which nothing may be added while they are in use.
    std::vector<NamedArray> arrays() const;

private:
    /// A `Move` in two bytes. For a swap or a pass `x` is negative.
    struct Turn {
        std::int8_t x;
        std::int8_t y;
    };

    struct TakenGame {
        std::int32_t number;
        std::int32_t length;
        std::int8_t winner;
    };

    /// Where a run of whole games begins.
    struct Part {
        std::size_t game;
        std::size_t turn;
        std::int64_t entry;
    };

    struct Entry;

    void set_size(BoardSize size);

    template <typename Visit>
    void for_each_entry(std::size_t part, const Visit& visit) const;

    template <typename Item, typename Value>
    NamedArray column(std::string name, Value value_of) const;

    void fill_boards(std::size_t part, std::int8_t* boards) const;
    std::vector<std::int64_t> starts() const;
    std::int64_t entries() const { return std::ssize(turns_) - passes_; }

    std::optional<BoardSize> size_;
    bool is_canonical_;
    std::vector<TakenGame> games_;
    std::vector<Turn> turns_; ///< Of all games, one after another.
    std::vector<Part> parts_;
    std::int64_t passes_ = 0;
    std::int64_t variants_ = 0;
    std::int64_t setups_ = 0;
};

} // namespace hexarena
