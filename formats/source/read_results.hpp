#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "formats/source/source_options.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"

namespace hexarena {

/// Where results come from, and how to interpret them.
struct ResultSources {
    SourceOptions source;
    ResultOptions results;
    DateOrder date_order = DateOrder::unknown;
};

struct ReadResults {
    ResultSet results;
    std::vector<Conditions> tournaments; ///< Of the databases among the sources.
    int exit_status = 0;                 ///< 1 if the input had errors.
    std::vector<RecordedTest> tests;     ///< Of the SPRTs whose games are among the sources.
    /// The only tournament database among the sources, if it holds all the games.
    std::filesystem::path database;
};

/// Is called for each game that is rated. `is_whole` is false for a row that gives only a result,
/// without moves.
using RatedGameVisitor = std::function<void(const GameRecord&, const RatedGame&, bool is_whole)>;

/// Is called for each game that is read and cannot be rated, such as an undecided one.
using UnratedGameVisitor = std::function<void(const GameRecord&, bool is_whole)>;

/// Reads every kind of game source, and the formats that hold only results. A game counts
/// once however many files hold it, but rows that do not identify their games are never merged. The
/// games of our tournaments come last, and the visitors get their players under `ProgramNames`.
/// Diagnostics go to `sink`.
ReadResults read_results(const ResultSources& sources, const DiagnosticSink& sink,
                         const RatedGameVisitor& visit = {},
                         const UnratedGameVisitor& visit_unrated = {});

/// Throws `Error` if there is no game to rate, unless a source is a tournament database, which may
/// have no games yet.
void require_games_to_rate(const ReadResults& read);

} // namespace hexarena
