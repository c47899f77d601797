#pragma once

// The commands of hex-rate. Each prints its result and diagnostics, and returns the exit status.

#include <optional>
#include <string>

#include "lib/rating/history.hpp"
#include "lib/rating/read_results.hpp"
#include "lib/rating/sprt_replay.hpp"

namespace hexarena {

/// What the user says of an SPRT. The rest comes from the tournament, or is the default.
struct SprtChoices {
    std::optional<double> elo0;
    std::optional<double> elo1;
    std::optional<double> alpha;
    std::optional<double> beta;
    std::string tested;
    std::string baseline;

    bool operator==(const SprtChoices&) const = default;
};

/// Tells standard error the diagnostics. A tournament may have no results yet; from any other
/// source, having none is an `Error`.
ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit = {});

/// The first SPRT among the tournaments, if there is one.
const Conditions* find_sprt_tournament(const ReadResults& read);

SprtQuestion sprt_question(const SprtChoices& choices, const ReadResults& read);

/// For an SPRT's own database, the pairs are those that `hex-tourney status` counts.
SprtReplay replay_sprt(const ReadResults& read, const SprtChoices& choices);

int print_rating_table(const ResultSources& sources, const RatingOptions& options,
                       OutputFormat format);

/// Prints by how much `player` leads each of `opponents`, and how surely.
int print_comparison(const ResultSources& sources, const RatingOptions& options,
                     const std::string& player, const std::vector<std::string>& opponents,
                     OutputFormat format);

int print_rating_history(const ResultSources& sources, const RatingOptions& options,
                         const HistoryOptions& history, OutputFormat format);

int print_sprt_replay(ResultSources sources, const SprtChoices& choices, OutputFormat format);

} // namespace hexarena
