#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/game/rules/cell.hpp"

namespace hexarena {

/// One turn. A swap is always a piece swap, and resigning is not a move.
struct Move {
    enum class Kind : std::uint8_t { stone, swap, pass };

    Kind kind = Kind::pass;
    Cell cell; ///< Only for a stone.

    static constexpr Move stone(Cell at) { return {Kind::stone, at}; }
    static constexpr Move swap() { return {Kind::swap, {}}; }
    static constexpr Move pass() { return {Kind::pass, {}}; }

    constexpr bool is_stone() const { return kind == Kind::stone; }
    constexpr bool is_swap() const { return kind == Kind::swap; }
    constexpr bool is_pass() const { return kind == Kind::pass; }

    auto operator<=>(const Move&) const = default;
};

/// A cell's name, `swap` or `pass`.
std::string to_string(Move move);

/// The inverse of `to_string`, in either case.
std::optional<Move> parse_move(std::string_view text);

/// Moves with single spaces between them.
std::string to_string(std::span<const Move> moves);

/// Appends the moves to `text`, with `separator` between them.
void append_moves(std::string& text, std::span<const Move> moves, std::string_view separator);

/// The inverse of `to_string`. Throws `Error` naming the first word that is not a move.
std::vector<Move> parse_moves(std::string_view text);

/// The same game after rotating the board by 180 degrees. `size` is the board before any swap.
std::vector<Move> rotated(std::span<const Move> moves, BoardSize size);

/// The moves or their rotation, whichever sorts first. Lines that differ only by rotation give the
/// same result.
std::vector<Move> canonical_rotation(std::span<const Move> moves, BoardSize size);

} // namespace hexarena
