#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/sgf/tree.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/messages/findings.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// A game as a reader found it. `text` and `tree` are valid until the reader reads the next game.
struct ParsedGame {
    GameRecord record; ///< Incomplete if there is an error among the findings.
    Findings findings;
    std::string_view text; ///< The source, to which the findings' offsets refer.
    TextPosition start;
    const SgfTree* tree = nullptr; ///< Null unless the source is SGF or HSGF.
    /// The result that `tree` gives. The record has another if it has been corrected.
    std::optional<Result> tree_result;
    /// The result of each variation that has its own `RE`, keyed by the offset of that value.
    std::map<std::size_t, Result> variation_results;
    std::string other_game; ///< The name of its game, if that is not Hex.
    /// The source grades or annotates moves in a way that neither `record` nor `tree` holds.
    bool has_annotations = false;
    /// It names no board, and so was read on `ReadOptions::default_size`.
    bool is_unsized = false;

    /// Whether its syntax is so broken that `record` and `tree` are not worth keeping.
    bool is_damaged() const;

    /// The findings as diagnostics of game `number` in `file`. A record of another game than Hex
    /// gets a single `other-game` error.
    std::vector<Diagnostic> diagnostics(const std::string& file, std::int64_t number) const;

    /// Respells the record's date as YYYY-MM-DD or shorter. A text that is no date stays, and gets
    /// a finding at the first `label` in `text`.
    void settle_date(DateOrder order, std::string_view label);

    /// Empties the record for the next game, but keeps the memory of its moves and texts.
    void reset_record();
};

enum class FirstRow : std::uint8_t { bottom, top };

/// How lists of moves write a cell. A number is row x columns + column, from 0.
enum class CellNotation : std::uint8_t { names, numbers };

/// Which line of an SGF tree is the game.
enum class GameLine : std::uint8_t { main, longest };

/// For a caller that needs no more of most games than their number.
struct GameCounter {
    /// Whether a Hex game without findings need only be counted. Another thread calls this.
    std::function<bool(const GameRecord&)> takes;
    /// Is told of such games in place of the visitor, on the same thread and in order.
    std::function<void(std::int64_t games)> add;
};

struct ReadOptions {
    bool strict = false; ///< Makes every departure from a format's specification an error.
    /// The board of move lists and JSON games that name none. While it is 11x11 and not
    /// `is_size_stated`, their board is inferred from how they end.
    BoardSize default_size;
    /// What a bare `swap` in a move list is. Without this it is inferred, with a warning.
    std::optional<SwapForm> swap;
    /// Where row 1 of the Chinese championship's records is. Without this it is inferred.
    std::optional<FirstRow> first_row;
    /// Numbers need a board that is stated, here or by the game.
    CellNotation cells = CellNotation::names;
    /// SGF that would be taken for Go by its `GM` and its cells is Hex.
    bool assumes_hex = false;
    /// Lines of moves without numbers are never joined into one game for the way that they end.
    bool are_openings = false;
    /// Receives the warnings about text outside any game, without the name of their file.
    DiagnosticSink report;
    /// Lets a second thread check and count some of the games of a long SGF text. It is not meant
    /// for a pipe, since the reader waits for up to 4 MiB of text before it goes on.
    std::optional<GameCounter> counter;
    bool is_size_stated = false;
    /// Without this the main line is the game, with a warning if another is far longer.
    std::optional<GameLine> line;
    DateOrder date_order = DateOrder::unknown;

    /// Gives `report` a warning about a place in `text`, which begins at `start`.
    void warn(const Check& check, std::string_view text, TextPosition start, std::size_t offset,
              std::string_view message) const;
};

using ParsedGameVisitor = std::function<void(ParsedGame&)>;

/// The outcomes of several games between two players, from the side of the one named first.
struct WinCounts {
    /// The most games that the counts of all sources together may stand for.
    static constexpr std::int64_t most_games = 10'000'000;

    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t draws = 0;
    std::int64_t undecided = 0;

    std::int64_t games() const { return wins + losses + draws + undecided; }
    bool operator==(const WinCounts&) const = default;
};

/// A game of which a file gives only the result, or with `counts` several games.
struct ResultRow {
    GameRecord record;               ///< Has no moves, and no result if it is a draw.
    bool is_draw = false;            ///< Hex has no draws, but results of other games do.
    std::string record_file;         ///< A file in the same folder that may hold the whole game.
    bool is_typed = false;           ///< A person may have typed its names.
    bool has_seats = true;           ///< If false, either player may have opened.
    bool is_repeat = false;          ///< Another row gives the same games from the opponent's side.
    std::optional<WinCounts> counts; ///< In place of a result.
    std::int64_t line = 0;           ///< Where a table has the row.

    /// The first seat's score: 1, 1/2 or 0, or nothing for an undecided game.
    std::optional<float> first_score() const;
    void set_first_score(std::optional<float> score);

    bool operator==(const ResultRow&) const = default;
};

/// Where a reader of results sends what it finds. Diagnostics come without their file's name.
struct ResultSink {
    std::function<void(const ResultRow&)> accept; ///< The row is valid only during the call.
    DiagnosticSink reject; ///< Receives the error for which a game is left out.
    DiagnosticSink report; ///< Receives every other diagnostic.
};

/// What the user has said about tables of results whose headings or winners are not the usual ones.
struct TableChoices {
    std::map<std::string, std::string> columns; ///< Headings, by the role of their column.
    /// What stands for a win of the player named first, and of the other. Empty if nothing does.
    std::vector<std::string> winner_codes;

    /// Takes `ROLE=HEADING,...`. Throws `UsageError`.
    void take_columns(std::string_view text);
    /// Takes two codes with a comma between them. Throws `UsageError`.
    void take_winner_codes(std::string_view text);
};

struct ResultsOptions {
    DateOrder date_order = DateOrder::unknown;
    /// Whether the user named the file. If so, a table with unclear columns is reported as an error
    /// instead of being skipped.
    bool is_named = false;
    TableChoices table;
    std::string_view file; ///< Its name, from which those of records beside it may follow.
};

/// The `bad-charset` finding about a text that has been read from `file`, if it deserves one.
std::optional<Diagnostic> charset_finding(const TextStream& text, const std::string& file,
                                          bool strict);

/// The start of a text, by which formats of results are recognised. Consumes nothing.
std::string_view results_head(TextStream& text);

/// The first seat's score in `1-0`, `0-1` or `1/2-1/2`, or nothing for other text.
std::optional<float> parse_game_score(std::string_view text);

/// The part of `head` before the first SGF tree. Results are looked for only there, because a
/// comment in SGF can contain any text.
std::string_view before_sgf(std::string_view head);

} // namespace hexarena
