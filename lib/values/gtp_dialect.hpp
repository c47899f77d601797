#pragma once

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
};

/// How an engine learns of a swap, and what it means by its own.
enum class SwapHabit : std::uint8_t {
    replay, ///< It is shown the new position on a cleared board, so the word's meaning is moot.
    pieces, ///< `swap-pieces` is a piece swap.
    sides,  ///< `swap-pieces` is a side swap.
};

/// Which commands tell an engine its time.
enum class ClockStyle : std::uint8_t { none, gtp, benzene, kata, hexarena };

/// The ways in which engines' GTP differs.
struct Dialect {
    std::string name;
    CellGrid grid = CellGrid::hex;
    SwapHabit swap = SwapHabit::replay;
    ClockStyle clock = ClockStyle::gtp;
    bool pipeline = true;    ///< Whether a command may be sent before the last one is answered.
    std::string swap_switch; ///< A command that takes 1 or 0 to allow or forbid swapping.

    bool operator==(const Dialect&) const = default;
};

/// A user's corrections to what is detected: a dialect by name, then single habits.
struct DialectOverride {
    std::optional<std::string> base;
    std::optional<CellGrid> grid;
    std::optional<SwapHabit> swap;
    std::optional<ClockStyle> clock;
    std::optional<bool> pipeline;

    bool operator==(const DialectOverride&) const = default;
};

/// The corrections in words, such as `benzene pipeline=false`; empty if there are none.
std::string to_string(const DialectOverride& wishes);

/// What an engine says of itself.
struct EngineGreeting {
    std::string name;
    std::string version;
    std::set<std::string, std::less<>> commands;

    bool knows(std::string_view command) const { return commands.contains(command); }
};

/// The words for these in configuration, in the order of the enumerators.
std::vector<std::string> dialect_names();
std::vector<std::string> cell_grid_names();
std::vector<std::string> swap_habit_names();
std::vector<std::string> clock_style_names();

/// Throws `UsageError` if the override names no known dialect.
Dialect choose_dialect(const EngineGreeting& greeting, const DialectOverride& wishes);

} // namespace hexarena
