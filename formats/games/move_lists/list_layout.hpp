#pragma once

// Decides which lines belong to one game. Lines of plain moves are a game each, as in a file of
// openings. But a game may also be written in one or two columns, be wrapped over several lines, or
// have numbered lines with notes and variations between them.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formats/games/move_lists/list_line.hpp"
#include "formats/games/move_lists/listed_game.hpp"

namespace hexarena {

enum class RowsMeaning : std::uint8_t {
    one_game,
    separate_games,
    /// They are a long table in which no cell repeats, but nothing shows that they are one game.
    unclear,
};

/// Judges lines of moves without numbers, sizes or colours. `is_closed` says that `#`, a
/// resignation or a result follows them.
RowsMeaning meaning_of_rows(std::span<const ListLine> rows, bool is_closed, BoardSize board);

/// Whether the rows are a legal game with a connection, and at most `slack` moves after it.
bool connects(std::span<const ListLine> rows, BoardSize board, std::size_t slack);

/// How many of the first rows are a column of single moves whose second is a swap, which no list of
/// openings is. Returns 1 if there is no such column.
std::size_t column_length(std::span<const ListLine> rows);

/// What surrounds the last game, besides its own lines.
struct GameContext {
    int game_number = 0;           ///< The number before its first move, which may count games.
    bool follows_text = false;     ///< Text stands between the last moves and the present line.
    bool has_closing_note = false; ///< A note below it says that somebody wins.
    std::optional<int> variation_number; ///< The last number of a variation below it.
};

/// Whether a note in lower case says who won, as "ada wins this game" does, and "this wins a tempo"
/// does not.
bool is_closing_note(std::string_view note);

enum class NumberedRole : std::uint8_t { continuation, variation, new_game, note };

/// `next` is the next line that is not empty, and `game` the last game. Either may be null. A line
/// whose number does not fit may be a continuation too, and the game then gets a finding.
NumberedRole role_of_numbered_line(const ListLine& line, const ListLine* next,
                                   const ListedGame* game, const GameContext& context);

} // namespace hexarena
