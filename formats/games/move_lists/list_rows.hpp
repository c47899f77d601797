#pragma once

// Lines of plain moves are a game each, as in a file of openings. But a game may also be written in
// one or two columns, or be wrapped over several lines.

#include <cstdint>
#include <span>

#include "formats/games/move_lists/list_line.hpp"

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

} // namespace hexarena
