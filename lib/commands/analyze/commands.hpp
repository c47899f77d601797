#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "formats/table/table.hpp"
#include "lib/analysis/engine_options.hpp"
#include "lib/analysis/openings/heat_map.hpp"
#include "lib/analysis/openings/self_play.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/source/source_options.hpp"

// The subcommands of hex-analyze, each in the file of its name.

namespace hexarena {

struct SolveOptions {
    PositionChoice position; ///< Without sources: the empty board of the selection's size.
    std::string moves;       ///< Played on from there.
    std::optional<Colour> to_move;
    bool all = false;
    double seconds = 600;
    int megabytes = 2048;
    OutputFormat format = OutputFormat::text;
    std::filesystem::path picture;
};

/// `hex-analyze solve`. Returns the exit status, which an unknown winner does not raise.
int solve_position(const SolveOptions& options, std::ostream& out);

struct ReviewOptions {
    SourceOptions sources;
    std::optional<std::int64_t> game; ///< Only this one of the selected games, from 1.
    double effort = 20;               ///< Millions of the solver's steps for each position.
    EngineOptions engine;
    OutputFormat format = OutputFormat::text;
    std::filesystem::path output; ///< For the annotated SGF.
    bool split = false;
    std::filesystem::path picture;
};

/// `hex-analyze review`. Returns the exit status. An engine that fails midway is reported and
/// started again for the next game.
int review_games(const ReviewOptions& options, std::ostream& out);

struct OpeningsOptions {
    static constexpr int default_least_games_in_map = 5;

    SourceOptions sources;
    std::string moves;              ///< The position to look on from.
    std::optional<int> least_games; ///< For a move to be shown.
    OutputFormat format = OutputFormat::text;
    std::filesystem::path picture;
    OpeningFigure figure = OpeningFigure::wins;
};

/// `hex-analyze openings`. Returns the exit status.
int explore_openings(const OpeningsOptions& options, std::ostream& out);

struct BookOptions {
    SourceOptions sources;     ///< Either these,
    SelfPlayOptions self_play; ///< or an engine, on the selection's board.
    BookStandard standard;
    OutputFormat format = OutputFormat::text;
    std::filesystem::path output;
    std::filesystem::path games_file; ///< Where self-play's games are kept, if anywhere.
};

/// `hex-analyze book`. Returns the exit status. Throws `Error`, and writes no book, if no opening
/// is good enough.
int write_book(const BookOptions& options, std::ostream& out);

/// As the `play_for_book` of lib/analysis, with its progress on a terminal.
void play_for_book(const SelfPlayOptions& options, const BookStandard& standard,
                   BookCandidates& candidates, const std::function<void(const GameRecord&)>& keep);

} // namespace hexarena
