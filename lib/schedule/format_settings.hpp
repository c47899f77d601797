#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/stats/sprt.hpp"

namespace hexarena {

enum class TournamentFormat : std::uint8_t {
    round_robin,
    gauntlet,
    swiss,
    knockout,
    sprt,
    adaptive
};

/// The words for the formats, in the order of the enumerators.
inline std::vector<std::string> tournament_format_names() {
    return {"round-robin", "gauntlet", "swiss", "knockout", "sprt", "adaptive"};
}

inline std::string name_of(TournamentFormat format) {
    return tournament_format_names()[static_cast<std::size_t>(format)];
}

/// The `games` of an SPRT that sets no cap of its own.
inline constexpr int default_sprt_games = 200'000;

/// Who plays whom, and how often.
struct FormatSettings {
    TournamentFormat kind = TournamentFormat::round_robin;
    /// Games in each pairing: a knockout's "best of", an SPRT's cap.
    int games = 2;
    /// Round-robin and knockout: the most extra pairs of games that may be played to break a tie.
    int playoffs = 0;
    /// Gauntlet: this many of the first players meet each of the others.
    int challengers = 1;
    /// Swiss: 0 for as many as a knockout would need.
    int rounds = 0;
    SprtSettings sprt;
    /// Adaptive: stop at this 95% margin, in Elo, between neighbours; or after `budget` games.
    double precision = 0;
    int budget = 0;
    /// Adaptive: the fewest pairs in a batch, so that every concurrent game has work.
    int least_batch = 1;
    /// Each pairing starts at its own place in the openings, and default ones go on to longer
    /// lines.
    bool spread_openings = false;
};

} // namespace hexarena
