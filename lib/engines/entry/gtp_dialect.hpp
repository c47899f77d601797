#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// How an engine names cells.
enum class CellGrid : std::uint8_t {
    hex,     ///< `a1`, with column `i` and row 1 on top.
    doubled, ///< Points of a Go board twice the size, as upstream KataGo has them.
    /// Go's letters name our rows, and the numbers count our columns from the right, as in
    /// MiniZero.
    turned,
};

/// How an engine is told of a swap, and what `swap-pieces` means to it.
enum class SwapHabit : std::uint8_t {
    replay, ///< The board is cleared and the new position is replayed; no swap move is sent.
    pieces, ///< `swap-pieces` is a piece swap.
    sides,  ///< `swap-pieces` is a side swap.
    /// The game is replayed with the sides exchanged, so that Black's stone still comes first.
    exchange,
};

/// Which commands tell an engine its time.
enum class ClockStyle : std::uint8_t { none, gtp, benzene, kata, hexarena, morat };

/// The ways in which engines' GTP differs.
struct Dialect {
    std::string name;
    CellGrid grid = CellGrid::hex;
    SwapHabit swap = SwapHabit::replay;
    ClockStyle clock = ClockStyle::gtp;
    bool pipeline = true;      ///< Whether a command may be sent before the last one is answered.
    std::string swap_switch;   ///< A command that takes 1 or 0 to allow or forbid swapping.
    bool white_first = false;  ///< It calls the first player, who joins top and bottom, White.
    bool pass_resigns = false; ///< In its own rules, a player who passes has lost.
    /// It has no `clear_board`, and `boardsize` needs both numbers, as HexGui sends them.
    bool boardsize_clears = false;
    /// It also passes once it has won by bridges, unless it is told to avoid that.
    bool passes_when_winning = false;
    /// Its word for a piece swap is the cell of the first stone, and the moves must alternate.
    bool swaps_by_cell = false;

    bool operator==(const Dialect&) const = default;
};

/// A user's corrections to what is detected: a dialect by name, then single properties.
struct DialectOverride {
    std::optional<std::string> base;
    std::optional<CellGrid> grid;
    std::optional<SwapHabit> swap;
    std::optional<ClockStyle> clock;
    std::optional<bool> pipeline;

    bool operator==(const DialectOverride&) const = default;
};

/// The corrections in words, such as `benzene pipeline=false`; empty if there are none.
std::string to_string(const DialectOverride& overrides);

/// An engine's replies to `name`, `version` and `list_commands`.
struct EngineGreeting {
    std::string name;
    std::string version;
    std::set<std::string, std::less<>> commands;

    bool knows(std::string_view command) const { return commands.contains(command); }
};

/// The words that a tournament file uses. Those of an enumeration are in the enumerators' order.
std::vector<std::string> dialect_names();
std::vector<std::string> cell_grid_names();
std::vector<std::string> swap_habit_names();
std::vector<std::string> clock_style_names();

/// Detects the dialect from the greeting, and applies the overrides. Throws `UsageError` if they
/// name an unknown dialect.
Dialect choose_dialect(const EngineGreeting& greeting, const DialectOverride& overrides);

} // namespace hexarena
