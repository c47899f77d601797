#pragma once

#include "lib/schedule/schedule.hpp"

namespace hexarena {

/// One player's line of the standings. Its games are those that score, as `score_match` has it, and
/// a round-robin's playoff games count only towards `reach`.
struct Standing {
    PlayerId player = 0;
    int rank = 0; ///< From 1; shared when every tie-break is equal.
    int wins = 0;
    int losses = 0;
    int undecided = 0;
    int byes = 0;
    int points = 0;       ///< Wins, forfeit wins, and for a bye every game of the round.
    int reach = 0;        ///< Knockout rounds or playoffs won through.
    int head_to_head = 0; ///< Points against those with equal points.
    int buchholz = 0;     ///< The opponents' points.
    std::int64_t sonneborn_berger = 0; ///< For each point won, the loser's points.
    int forfeit_wins = 0;
    int forfeit_losses = 0;
};

/// Best first. Swiss ranks by points, Buchholz, then Sonneborn-Berger; a knockout by reach; a
/// gauntlet and adaptive play, where numbers of games differ, by the share of games won; the rest
/// by points, playoffs, head-to-head points, then Sonneborn-Berger. Annulled players come last.
std::vector<Standing> compute_standings(const Ledger& ledger, TournamentFormat format,
                                        const std::map<PlayerId, int>& reach);

/// Those in first place once nothing is left to play, and nobody before. Nobody is champion of a
/// knockout whose final has no winner, and an annulled player never is.
std::vector<PlayerId> find_champions(const Schedule& schedule,
                                     const std::vector<Standing>& standings);

} // namespace hexarena
