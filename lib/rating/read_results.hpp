#pragma once

#include <functional>
#include <vector>

#include "formats/games/result_row.hpp"
#include "lib/rating/result_set.hpp"
#include "lib/source/source_reader.hpp"
#include "lib/store/reader.hpp"

namespace hexarena {

/// Where results come from, and how to understand them.
struct ResultSources {
    SourceOptions source;
    ResultOptions results;
    DateOrder date_order = DateOrder::unknown;
    bool keep_repeats = false; ///< Counts a record each time that it is met, and every copy.
};

struct ReadResults {
    ResultSet results;
    std::vector<Conditions> tournaments; ///< Of the databases among the sources.
    int exit_status = 0;                 ///< 1 if the input had errors.
    /// If the only source is the database of an SPRT and no game was deselected: its schedule.
    std::optional<Ledger> sprt_ledger;
};

/// Sees each game that is rated, and how it counts. For a row that gives only a result, `is_whole`
/// is false.
using RatedGameVisitor = std::function<void(const GameRecord&, const RatedGame&, bool is_whole)>;

/// Reads every kind of game source, and results as CSV, PGN and benzene's `results`. A whole record
/// met twice counts once, whereas rows are never merged. Diagnostics go to `sink`.
ReadResults read_results(const ResultSources& sources, const DiagnosticSink& sink,
                         const RatedGameVisitor& visit = {});

} // namespace hexarena
