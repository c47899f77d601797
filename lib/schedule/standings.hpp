#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "lib/schedule/format_settings.hpp"
#include "lib/schedule/ledger.hpp"
#include "lib/schedule/schedule.hpp"

namespace hexarena {

/// One player's row of the standings. It counts the games that `score_match` counts, except that
/// the playoff games of a round-robin affect only `reach`, and that in a tuning only the latest
/// final match counts.
struct Standing {
    PlayerId player = 0;
    int rank = 0; ///< Starts at 1. Players share a rank if all their tie-breaks are equal.
    int wins = 0;
    int losses = 0;
    int undecided = 0;
    int byes = 0;
    int points = 0; ///< Wins plus forfeit wins. A bye scores a point for each game of its round.
    int reach = 0;  ///< The number of knockout rounds or playoffs advanced through.
    int head_to_head = 0;              ///< Points scored against players with the same total.
    int buchholz = 0;                  ///< The sum of the opponents' points.
    std::int64_t sonneborn_berger = 0; ///< The sum, over all points won, of that opponent's points.
    int forfeit_wins = 0;
    int forfeit_losses = 0;
};

/// Returns the standings, best first, with annulled players last. `reach` comes from the plan.
///
/// A Swiss tournament ranks by points, then Buchholz, then Sonneborn-Berger. A knockout ranks by
/// `reach`. Gauntlets, ladders and adaptive tournaments rank by the share of games won, because
/// players have different numbers of games. Other formats rank by points, then playoffs, then
/// head-to-head points, then Sonneborn-Berger.
std::vector<Standing> compute_standings(const Ledger& ledger, TournamentFormat format,
                                        const std::map<PlayerId, int>& reach);

/// Returns the players in first place, other than annulled ones. The list is empty while games are
/// left to play, and for a knockout whose final has no winner.
std::vector<PlayerId> find_champions(const Schedule& schedule,
                                     const std::vector<Standing>& standings);

} // namespace hexarena
