#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/text/stream.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// A game of which a file gives only the result.
struct ResultRow {
    GameRecord record;       ///< Has no moves, and no result if it is a draw.
    bool is_draw = false;    ///< Hex has no draws, but results of other games do.
    std::string record_file; ///< A file in the same folder that may hold the whole game.

    /// The first seat's score: 1, 1/2 or 0, or nothing for an undecided game.
    std::optional<float> first_score() const;
    void set_first_score(std::optional<float> score);
};

/// Where a reader of results sends what it finds. Diagnostics come without their file's name.
struct ResultSink {
    std::function<void(const ResultRow&)> accept; ///< The row is valid only during the call.
    DiagnosticSink reject; ///< Receives the error for which a game is left out.
    DiagnosticSink report; ///< Receives every other diagnostic.
};

struct ResultsOptions {
    DateOrder date_order = DateOrder::unknown;
    /// Whether the user named the file. If so, a table with unclear columns is reported as an error
    /// instead of being skipped.
    bool is_named = false;
};

/// The start of a text, by which formats of results are recognised. Consumes nothing.
std::string_view results_head(TextStream& text);

/// The first seat's score in `1-0`, `0-1` or `1/2-1/2`, or nothing for other text.
std::optional<float> parse_game_score(std::string_view text);

/// The part of `head` before the first SGF tree. Results are looked for only there, because a
/// comment in SGF can contain any text.
std::string_view before_sgf(std::string_view head);

} // namespace hexarena
