#pragma once

// What the headings of a table of results mean. They are the header of CSV, or the keys of JSON.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

using ColumnPlace = std::optional<std::size_t>;

/// Where a table of results has each fact.
struct ResultColumns {
    /// How much the headings show of a table of results, from least to most.
    enum class Sign : std::uint8_t { none, outcome, players, all };

    std::vector<std::string> headings; ///< Normalised by `heading_key`.
    /// Unless it `has_seats`, these are only the players named first and second.
    PerSeat<std::size_t> players;
    /// What tells the two headings apart, such as `red` and `blue` in `RedPlayer` and `BluePlayer`.
    PerSeat<std::string> sides;
    bool has_seats = true;

    /// A table has either a `winner`, or `wins` with `losses` or `games`, which are those of the
    /// player named first. Where that player is the winner, `wins` may stand alone.
    ColumnPlace winner, wins, losses, draws, games;
    ColumnPlace times; ///< Beside a `winner`: how many games the row stands for.
    ColumnPlace seat;  ///< Where the seats are not known: a column that speaks of them.
    ColumnPlace date, event, round, reason, pair;
    /// The column of each of the `row_fields`. Empty if the table has neither a `play_hash` nor a
    /// game's `name`.
    std::vector<ColumnPlace> fields;

    Sign sign = Sign::none;
    std::string fault;  ///< Why the table cannot be read; empty if it can.
    std::string remark; ///< Why a column that the user chose, or may have meant, is not used.

    /// Whether the columns are the winner and the loser, so that the first always won.
    bool names_winner_first() const { return sides[Seat::first] == "winner"; }
};

/// Interprets the headings as they are written. The user's choices apply only if the table has all
/// the headings that they name.
ResultColumns locate_columns(const std::vector<std::string>& headings, const TableChoices& choices);

} // namespace hexarena
