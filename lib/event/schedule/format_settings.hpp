#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/schedule/tuned_parameter.hpp"
#include "lib/ratings/stats/sprt.hpp"

namespace hexarena {

enum class TournamentFormat : std::uint8_t {
    round_robin,
    gauntlet,
    swiss,
    knockout,
    sprt,
    adaptive,
    tune,
    ladder,
};

/// Returns the names of the formats, in the order of the enumerators.
inline std::vector<std::string> tournament_format_names() {
    return {"round-robin", "gauntlet", "swiss", "knockout", "sprt", "adaptive", "tune", "ladder"};
}

inline std::string name_of(TournamentFormat format) {
    return tournament_format_names()[static_cast<std::size_t>(format)];
}

/// The maximum number of games in an SPRT for which none is configured.
inline constexpr int default_sprt_games = 200'000;

/// The games that place a newcomer on a ladder for which none are configured.
inline constexpr int default_ladder_games = 40;

struct TuneSettings {
    int games = 0; ///< Before the final match.
    std::vector<TunedParameter> parameters;
    std::uint64_t seed = 1; ///< For the probes. It is a copy of the tournament's, and not stored.
};

/// The tournament format and its settings, which decide who plays whom and how often.
struct FormatSettings {
    TournamentFormat kind = TournamentFormat::round_robin;
    /// The number of games in each pairing. In a knockout it is the "best of" number, and in an
    /// SPRT the maximum. In a tuning it is that of the final match, or 0 until the default has been
    /// worked out. On a ladder it is the number that places a player.
    int games = 2;
    /// Round-robin and knockout: the most extra pairs of games that may be played to break a tie.
    int playoffs = 0;
    /// Gauntlet: the number of challengers, who are the first players of the line-up.
    int challengers = 1;
    /// Swiss: the number of rounds, or 0 for as many as a knockout would need.
    int rounds = 0;
    SprtSettings sprt;
    /// Adaptive: stop once every 95% margin between neighbours in the ranking is at most this many
    /// Elo. 0 sets no target.
    double precision = 0;
    /// Adaptive: stop after this many games. 0 sets no limit.
    int budget = 0;
    /// How many games can be played at once. Formats that pair as they go keep that many busy.
    int least_batch = 1;
    /// If true, each pairing starts at a different place in the list of openings, and the default
    /// openings continue with longer move sequences once they are used up.
    bool spread_openings = false;
    TuneSettings tune;
};

} // namespace hexarena
