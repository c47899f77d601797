#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// One player's line of the standings. A round-robin's playoff games count only towards `reach`.
struct Standing {
    PlayerId player = 0;
    int rank = 0; ///< From 1; shared when every tie-break is equal.
    int wins = 0;
    int losses = 0;
    int undecided = 0;
    int byes = 0;
    int points = 0;                    ///< Wins, and for a bye every game of the round.
    int reach = 0;                     ///< Knockout rounds or playoffs won through.
    int head_to_head = 0;              ///< Wins against those with equal points.
    int buchholz = 0;                  ///< The opponents' points.
    std::int64_t sonneborn_berger = 0; ///< For each win, the beaten player's points.
};

/// Best first. Swiss ranks by points, Buchholz, then Sonneborn-Berger; a knockout by reach; a
/// gauntlet and adaptive play, where numbers of games differ, by the share of games won; the rest
/// by points, playoffs, head-to-head wins, then Sonneborn-Berger.
std::vector<Standing> compute_standings(const Ledger& ledger, TournamentFormat format,
                                        const std::map<PlayerId, int>& reach);

} // namespace hexarena
