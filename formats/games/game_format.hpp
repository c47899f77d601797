#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/games/result_row.hpp"
#include "formats/text/text_stream.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

/// The beginning of a text, from which its format is recognised.
struct TextSample {
    std::string_view head;
    /// The trimmed lines before the first SGF tree or JSON object.
    std::vector<std::string_view> lines;
    bool has_sgf = false;  ///< Whether an SGF tree begins anywhere in `head`.
    bool has_json = false; ///< Whether a line before any SGF tree begins a JSON object.

    /// Whether `test` holds for the lower-case form of a line that is early enough to be a heading.
    bool has_heading(bool (*test)(std::string_view line)) const;
};

/// How much a text looks like a format. The format with the greatest likeness reads it.
enum class Likeness : std::uint8_t {
    none,
    by_words,   ///< Plain text that is mostly moves.
    by_heading, ///< It has the format's heading.
    by_syntax,  ///< It has the format's syntax, which a comment of another format could quote.
    certain,
};

/// A set of the parts that a record can have.
using RecordParts = std::uint32_t;

namespace record_part {
enum : RecordParts {
    moves = 1 << 0,
    players = 1 << 1,
    winner = 1 << 2, ///< Where the board does not show it.
    resignation = 1 << 3,
    forfeit = 1 << 4,
    other_reason = 1 << 5,
    event = 1 << 6,
    name = 1 << 7,
    date = 1 << 8,
    pair = 1 << 9,
    conditions = 1 << 10,
    variant = 1 << 11,
    variations = 1 << 12,
    annotations = 1 << 13,
    outside_game = 1 << 14,
    reasons = resignation | forfeit | other_reason,
    outcome = players | winner,
    labels = event | name | date | pair,
};
} // namespace record_part

struct WriteOptions {
    SwapForm swap = SwapForm::pieces; ///< Only for a format that `can_swap_sides`.
    bool metadata = false;            ///< Adds the format's `metadata_parts`.
};

/// Everything about one way of writing games or results. A function that is null is an ability
/// that the format lacks.
struct GameFormat {
    std::string_view name;  ///< As `--to` takes it.
    std::string_view title; ///< In the message that lists what can be read; empty to be left out.

    /// Null for a format that is recognised and read as part of another.
    Likeness (*recognise)(const TextSample& sample) = nullptr;

    /// Reads and validates every game. Faults become the games' findings.
    void (*read_games)(TextStream& text, const ReadOptions& options,
                       const ParsedGameVisitor& visit) = nullptr;

    /// For results without moves. Returns false, having only peeked, for a text of another format.
    bool (*read_results)(TextStream& text, const ResultsOptions& options,
                         const ResultSink& sink) = nullptr;

    /// One game, ending in a line break. Throws `Error` where the format would turn it into another
    /// game.
    std::string (*write)(const ParsedGame& game, const WriteOptions& options) = nullptr;

    /// What a file begins with.
    std::string (*heading)(bool metadata) = nullptr;

    /// Whether the game's own text is of this format, so that it can be copied when it is too
    /// damaged to be written.
    bool (*is_source_of)(const ParsedGame& game) = nullptr;

    std::string_view extension = ".txt";
    RecordParts parts = 0;          ///< Those that `write` keeps.
    RecordParts metadata_parts = 0; ///< Those that it keeps with `WriteOptions::metadata` only.
    bool can_swap_sides = false;
};

} // namespace hexarena
