#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/source/source_options.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/ratings/stats/sprt.hpp"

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
    /// If the only source is the database of an SPRT and no game was deselected: its pairs,
    /// from the side of the tested player.
    std::optional<std::vector<PlayedPair>> sprt_pairs;
    std::filesystem::path database; ///< The only source, if that is a tournament database.
};

/// Is called for each game that is rated. `is_whole` is false for a row that gives only a result,
/// without moves.
using RatedGameVisitor = std::function<void(const GameRecord&, const RatedGame&, bool is_whole)>;

/// Is called for each game that is read and cannot be rated, such as an undecided one.
using UnratedGameVisitor = std::function<void(const GameRecord&, bool is_whole)>;

/// Reads every kind of game source, and results as CSV, PGN and benzene's `results`. A whole record
/// that occurs twice counts once, whereas rows of results are never merged. Diagnostics go to
/// `sink`.
ReadResults read_results(const ResultSources& sources, const DiagnosticSink& sink,
                         const RatedGameVisitor& visit = {},
                         const UnratedGameVisitor& visit_unrated = {});

/// The settings of an SPRT that the user has given. The others come from the tournament or are the
/// defaults.
struct SprtChoices {
    std::optional<double> elo0;
    std::optional<double> elo1;
    std::optional<double> alpha;
    std::optional<double> beta;
    std::string tested;
    std::string baseline;

    bool operator==(const SprtChoices&) const = default;
};

/// The first SPRT among the tournaments, if there is one.
const Conditions* find_sprt_tournament(const ReadResults& read);

/// Completes the user's choices from the first SPRT among the tournaments.
SprtQuestion sprt_question(const SprtChoices& choices, const ReadResults& read);

/// Runs the test that `sprt_question` gives. If the only source is an SPRT's database, the pairs
/// are those that `hex-tourney status` counts.
SprtReplay replay_sprt(const ReadResults& read, const SprtChoices& choices);

} // namespace hexarena
