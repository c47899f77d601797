#pragma once

#include <optional>
#include <string>

#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"

namespace hexarena {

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

/// Runs an SPRT. The user's choices are completed from the first test among the sources that has
/// the players whom they name. If that test `stands_alone`, the pairs are the ones
/// that `hex-tourney status` counts.
SprtReplay replay_sprt(const ReadResults& read, const SprtChoices& choices);

} // namespace hexarena
