#pragma once

// What a match is worth to its players: the one place that turns games into points.

#include "lib/schedule/format_settings.hpp"
#include "lib/schedule/ledger.hpp"

namespace hexarena {

/// One player's part of a match.
struct SideScore {
    PlayerId player = 0;
    int wins = 0;
    int forfeit_wins = 0;
    int forfeit_losses = 0;

    int points() const { return wins + forfeit_wins; }
};

struct MatchScore {
    std::array<SideScore, 2> sides; ///< The match's `a`, then its `b`.
    int undecided = 0;
    int open = 0; ///< Games still to be played.
    bool is_annulled = false;

    /// Whether any game of it was played or forfeited.
    bool has_begun() const;
};

/// Scores a match, which is no bye, under the length that the last plan gave it.
///
/// Nothing scores if a player is annulled. In a knockout only the first `length` games do, since
/// later ones came after the decision. The unplayed games of a player who has left are forfeits if
/// those were the terms, and always in a Swiss round, a knockout or a playoff. If both have left,
/// they are lost by the one who left first.
MatchScore score_match(const Match& match, TournamentFormat format, const Roster& roster);

} // namespace hexarena
