#pragma once

// Scoring of matches. This is the only code that turns games into points.

#include <array>

#include "lib/schedule/format_settings.hpp"
#include "lib/schedule/ledger.hpp"

namespace hexarena {

/// One player's score in a match.
struct SideScore {
    PlayerId player = 0;
    int wins = 0;
    int forfeit_wins = 0;
    int forfeit_losses = 0;

    int points() const { return wins + forfeit_wins; }
};

struct MatchScore {
    /// The scores of the match's players `a` and `b`, in that order.
    std::array<SideScore, 2> sides;
    int undecided = 0;
    int open = 0; ///< The number of games still to be played.
    bool is_annulled = false;

    /// Returns whether any game of the match was played or forfeited.
    bool has_begun() const;
};

/// Scores a match, using the length that the latest plan gave it. The match must not be a bye.
///
/// No game counts if either player is annulled. In a knockout only the first `length` games count,
/// because later ones were played after the match was decided.
///
/// A player who has left forfeits the unplayed games if the terms were `forfeit`, and always in a
/// Swiss round, a knockout or a playoff. If both players have left, the one who left first
/// forfeits.
MatchScore score_match(const Match& match, TournamentFormat format, const Roster& roster);

} // namespace hexarena
