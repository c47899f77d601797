#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

#include "formats/source/overwrite_checks.hpp"
#include "formats/source/source_options.hpp"
#include "formats/table/table.hpp"
#include "lib/analysis/engine_options.hpp"
#include "lib/analysis/openings/book.hpp"
#include "lib/analysis/openings/heat_map.hpp"
#include "lib/analysis/openings/self_play.hpp"
#include "lib/commands/common/sources.hpp"

// The subcommands of hex-analyze, each in the file of its name. Each writes its result to `out` and
// its diagnostics to standard error, and returns the exit status. Each throws `UsageError` for
// options that cannot apply.

namespace hexarena {

struct SolveOptions {
    PositionChoice position; ///< Without sources: the empty board of the selection's size.
    std::string moves;       ///< Further moves, played from that position.
    std::optional<Colour> to_move;
    bool all = false;
    double seconds = 600;
    int megabytes = 2048;
    OutputFormat format = OutputFormat::text;
    OutputFile picture;
    std::optional<int> threads; ///< By default, one for each processor.
};

/// `hex-analyze solve`: proves who wins a position. Running out of time or memory is not a failure.
int solve_position(const SolveOptions& options, std::ostream& out);

struct ReviewOptions {
    SourceOptions sources;
    std::optional<std::int64_t> game; ///< Only this one of the selected games, from 1.
    double effort = 20;               ///< Millions of the solver's steps for each position.
    EngineOptions engine;
    OutputFormat format = OutputFormat::text;
    OutputFile output; ///< For the annotated SGF.
    bool split = false;
    OutputFile picture;
    std::optional<int> threads; ///< By default, one for each processor.
};

/// `hex-analyze review`: finds where games were decided. If the engine fails during a game, that is
/// reported, the engine is started again for the next game, and the exit status is 1.
int review_games(const ReviewOptions& options, std::ostream& out);

struct LossesOptions {
    SourceOptions sources; ///< The players of its selection name the one to study.
    /// Millions of the solver's steps for each position. If negative, it follows from the number of
    /// games.
    double effort = -1;
    OutputFormat format = OutputFormat::text;
    OutputFile suite;
    std::optional<int> threads; ///< By default, one for each processor.
};

/// `hex-analyze losses`: sums up where one player loses.
int study_losses(const LossesOptions& options, std::ostream& out);

struct SuiteOptions {
    SourceOptions sources;
    EngineOptions engine;
    std::string time;    ///< The clock that the engine is told of in each position; empty for none.
    double effort = 200; ///< Millions of the solver's steps for an answer that is not marked.
    double least_score = 1;
    OutputFormat format = OutputFormat::text;
};

/// `hex-analyze suite`: asks an engine for a move in each position. Returns 1 if the share of its
/// moves that win is below `least_score`.
int run_suite(const SuiteOptions& options, std::ostream& out);

struct OpeningsOptions {
    static constexpr int default_least_games_in_map = 5;

    SourceOptions sources;
    std::string moves;              ///< The moves that lead to the position to examine.
    std::optional<int> least_games; ///< The games that a move needs in order to be shown.
    OutputFormat format = OutputFormat::text;
    OutputFile picture;
    OpeningFigure figure = OpeningFigure::wins;
};

/// `hex-analyze openings`: counts the moves played in a position, and their results.
int explore_openings(const OpeningsOptions& options, std::ostream& out);

struct BookOptions {
    SourceOptions sources;     ///< The games to use, unless there is an engine.
    SelfPlayOptions self_play; ///< The engine to use instead, on the board of the selection.
    BookStandard standard;
    OutputFormat format = OutputFormat::text;
    OutputFile output;
    OutputFile games_file; ///< Where self-play's games are kept, if anywhere.
};

/// `hex-analyze book`: chooses balanced openings. Throws `Error`, and writes no book, if no opening
/// meets the standard.
int write_book(const BookOptions& options, std::ostream& out);

/// Calls the `play_for_book` of lib/analysis, and shows its progress on a terminal.
void play_for_book(const SelfPlayOptions& options, const BookStandard& standard,
                   BookCandidates& candidates, const std::function<void(const GameRecord&)>& keep);

} // namespace hexarena
