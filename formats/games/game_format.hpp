#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The beginning of a text, from which its format is recognised.
struct TextSample {
    std::string_view head;
    /// The trimmed lines before the first SGF tree or JSON object. They also end once there are so
    /// many lines of moves that nothing after them matters.
    std::vector<std::string_view> lines;
    int move_lines = 0;   ///< How many of `lines` satisfy `is_move_line`.
    bool has_sgf = false; ///< Whether an SGF tree begins anywhere in `head`.
    /// Whether the line after `lines` begins a JSON object, and no format's heading came before it.
    bool has_json = false;
    CellNotation cells = CellNotation::names; ///< What the user has said.

    /// Whether `test` holds for the beginning of one of `lines`, converted to lower case.
    bool has_heading(bool (*test)(std::string_view line)) const;
};

/// How strongly a text resembles a format. The format with the greatest likeness reads the text.
enum class Likeness : std::uint8_t {
    none,
    by_words,   ///< Plain text that is mostly moves.
    by_heading, ///< It has the format's heading.
    /// It has the format's syntax, though a comment in another format could contain the same.
    by_syntax,
    certain,
    /// It has the keys of a format of games, but in place of the moves only their number.
    without_moves,
};

/// A set of the parts that a record can have.
using RecordParts = std::uint32_t;

namespace record_part {
enum : RecordParts {
    moves = 1 << 0,
    players = 1 << 1,
    winner = 1 << 2, ///< A winner that the board does not show.
    resignation = 1 << 3,
    forfeit = 1 << 4,
    other_reason = 1 << 5,
    event = 1 << 6,
    name = 1 << 7,
    date = 1 << 8,
    pair = 1 << 9,        ///< With the opening's length.
    conditions = 1 << 10, ///< Times and the swap rule.
    variant = 1 << 11,
    variations = 1 << 12,
    annotations = 1 << 13,  ///< Comments, markup and unknown properties.
    outside_game = 1 << 14, ///< Moves before a set-up or after the end.
    evaluations = 1 << 15,
    origin = 1 << 16,
    ruling = 1 << 17, ///< Also one that leaves the game without a result.
    source = 1 << 18,
    reasons = resignation | forfeit | other_reason | ruling,
    outcome = players | winner,
    labels = event | name | date | pair | origin,
};
} // namespace record_part

struct WriteOptions {
    SwapForm swap = SwapForm::pieces; ///< Only for a format that `can_swap_sides`.
    bool metadata = false;            ///< Adds the format's `metadata_parts`.
    /// The game before this one in the same file has no moves.
    bool follows_empty_game = false;
};

/// Describes one format of games or results, for the list in registry.cpp. A function is null if
/// the format cannot do that.
struct GameFormat {
    std::string_view name;  ///< The word for it in `--to`.
    std::string_view title; ///< Its name in the list of readable formats; empty to omit it.

    /// Judges whether a text is in this format. Null for a format that is recognised and read as
    /// part of another.
    Likeness (*recognise)(const TextSample& sample) = nullptr;

    /// Reads and validates every game. Faults become the games' findings.
    void (*read_games)(TextStream& text, const ReadOptions& options,
                       const ParsedGameVisitor& visit) = nullptr;

    /// Reads results without moves. Returns false, and consumes nothing, for another format's text.
    bool (*read_results)(TextStream& text, const ResultsOptions& options,
                         const ResultSink& sink) = nullptr;

    /// Returns the text of one game, ending in a line break. Throws `Error` where the format would
    /// turn it into another game.
    std::string (*write)(const ParsedGame& game, const WriteOptions& options) = nullptr;

    /// Returns the text that comes before the first game of a file.
    std::string (*heading)() = nullptr;

    /// Whether the game's own text is of this format, so that it can be copied when it is too
    /// damaged to be written.
    bool (*is_source_of)(const ParsedGame& game) = nullptr;

    std::string_view extension = ".txt";
    RecordParts parts = 0;          ///< The parts that `write` keeps.
    RecordParts metadata_parts = 0; ///< Further parts that it keeps with `metadata`.
    bool can_swap_sides = false;

    /// Whether `write` states this game's result. Null if that depends on `parts` alone.
    bool (*writes_result)(const GameRecord& record) = nullptr;
};

} // namespace hexarena
