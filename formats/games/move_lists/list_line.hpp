#pragma once

// The grammar of one line of free text:
//
//     line   = [label ":"] [size] {[number] [colour [verb]] move} [result] [remark] ["#" comment]
//     move   = cell | swap | pass | resignation | cells run together
//     result = "1-0" | "B+R" | colour "wins" | colour
//
// docs/move-lists.md has the words. list_reader.cpp joins lines into games.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/cell.hpp"

namespace hexarena {

/// A part of a text that is held elsewhere.
struct TextSpan {
    std::size_t offset = 0;
    std::size_t length = 0;

    std::string_view in(std::string_view text) const { return text.substr(offset, length); }
};

/// A colour as a list names it. The letter `b` stands for black and for blue alike.
enum class ListedColour : std::uint8_t { none, black, white, red, blue };

struct MoveNumber {
    int value = 0;
    TextSpan span;
    bool is_reply = false; ///< It is written `3...`, for the second move of a pair.

    /// Whether it belongs before the move that follows `count` others. Numbers count moves, or
    /// pairs of moves as in chess.
    bool follows(std::size_t count) const;
};

struct ListedMove {
    enum class Kind : std::uint8_t {
        stone,
        pass,
        swap, ///< The word does not say which of the two swaps is meant.
        swap_pieces,
        swap_sides,
        resignation,
        forfeit,
        time_out,
        mistake, ///< It stands in the place of a move, and is none.
    };

    Kind kind = Kind::mistake;
    Cell cell;
    TextSpan span;
    ListedColour colour = ListedColour::none;
    bool is_sentence = false;   ///< As in "White places c2".
    bool begins_remark = false; ///< The `mistake` is a remark that may hide moves of the game.
    std::optional<MoveNumber> number;

    bool is_swap() const { return kind >= Kind::swap && kind <= Kind::swap_sides; }
    bool ends_game() const { return kind >= Kind::resignation && kind <= Kind::time_out; }
};

/// A stated result. With neither a seat nor a colour it is a draw.
struct ListedResult {
    std::optional<Seat> seat;
    ListedColour colour = ListedColour::none;
    Reason reason = Reason::unknown;
    TextSpan span;
};

struct ListLine {
    enum class Kind : std::uint8_t {
        comment, ///< Nothing stands before `#`.
        text,    ///< A heading or a note. It may have a `size`.
        size,    ///< A size and nothing else.
        result,  ///< A result and nothing else.
        moves,
        /// It begins with a move but is mostly other words, so the lines around it must decide.
        doubtful,
    };

    Kind kind = Kind::text;
    std::string text;
    std::int64_t number = 0;
    bool follows_gap = false; ///< An empty line or a line of text stands before it.

    std::optional<TextSpan> size;
    bool is_size_in_prose = false; ///< Other words than "board size" stand before it.
    std::vector<ListedMove> moves;
    std::optional<ListedResult> result;
    /// What looks like a move, a size or a result, and is not in the members above.
    std::vector<TextSpan> unused;
    bool has_numbered_cells = false; ///< It is text here, but may be a game of that format.
    std::optional<TextSpan> comment; ///< What follows `#`.

    bool has_moves() const { return kind == Kind::moves || kind == Kind::doubtful; }
    const std::optional<MoveNumber>& first_number() const { return moves.front().number; }

    /// Makes it a line of text, whose moves and result are then unused.
    void reduce_to_text();
};

/// Parses a line that is not empty.
ListLine parse_list_line(std::string_view text, std::int64_t number = 0);

/// The board of a line's `size`, or nothing if it is out of range.
std::optional<BoardSize> parse_listed_size(std::string_view text);

} // namespace hexarena
