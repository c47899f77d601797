#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/text/text_stream.hpp"
#include "lib/messages/diagnostic.hpp"
#include "lib/record/game_record.hpp"

namespace hexarena {

/// A game of which a file gives only the result.
struct ResultRow {
    GameRecord record;       ///< Has no moves, and no result if it is a draw.
    bool is_draw = false;    ///< Hex has none, but files of results from other games do.
    std::string record_file; ///< The file beside this one that may hold the whole game.

    /// 1, 1/2 or 0; nothing for an undecided game.
    std::optional<float> first_score() const;
    void set_first_score(std::optional<float> score);
};

/// Where a reader of results sends what it finds. Diagnostics come without their file's name.
struct ResultSink {
    std::function<void(const ResultRow&)> accept; ///< The row is valid only during the call.
    DiagnosticSink reject;                        ///< The error for which a game is left out.
    DiagnosticSink report;                        ///< Any other diagnostic.
};

/// How to read a date such as 01/02/2024, which a file cannot say for itself.
enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

struct ResultsOptions {
    DateOrder date_order = DateOrder::unknown;
    /// Whether the user named the file, so that one that is only nearly a table gets an error.
    bool is_named = false;
};

/// The start of a text, by which formats of results are recognised. Only peeks.
std::string_view results_head(TextStream& text);

/// The first seat's score in `1-0`, `0-1` or `1/2-1/2`.
std::optional<float> parse_game_score(std::string_view text);

/// The part of a file's first bytes in which results may begin: all before any SGF tree, whose
/// comments could look like anything.
std::string_view before_sgf(std::string_view head);

} // namespace hexarena
