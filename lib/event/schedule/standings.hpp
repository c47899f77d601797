#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/schedule.hpp"
#include "lib/ratings/stats/fit.hpp"

namespace hexarena {

/// One player's row of the standings. It counts the games that `score_match` counts, except that
/// the playoff games of a round-robin affect only `reach`, and that in a tuning only the latest
/// final match counts.
struct Standing {
    PlayerId player = 0;
    /// Starts at 1, and is 0 for an opponent in a gauntlet. Players share a rank if all their
    /// tie-breaks are equal.
    int rank = 0;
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
    /// The part of `points` that `DecidingGames` counts. Tie-breaks come from these points alone.
    int deciding_points = 0;
    int deciding_games = 0; ///< Those that the player won, lost, forfeited or left unplayed.
    /// In the formats that rank by it, if the player has a rated game.
    std::optional<Rating> rating;
};

/// Returns the standings, best first. Annulled players follow the others, and unranked ones come
/// last.
///
/// A Swiss tournament ranks by points, then Buchholz, then Sonneborn-Berger. A knockout ranks by
/// `reach`, and a gauntlet by the share of games won. Ladders and adaptive tournaments rank by
/// rating, because players meet different opponents. Other formats rank by points, then playoffs,
/// then head-to-head points, then Sonneborn-Berger.
std::vector<Standing> compute_standings(const Ledger& ledger, const FormatSettings& format,
                                        const Plan& plan);

/// Why a complete tournament has no champion.
enum class NoChampion : std::uint8_t {
    nobody_left,
    lone_challenger,
    unconnected, ///< It ranks by rating, and no chain of games joins all remaining players.
};

struct Title {
    std::vector<PlayerId> champions;            ///< Empty while games are left to play.
    NoChampion cause = NoChampion::nobody_left; ///< If there are none in the end.
};

/// The players in first place, other than annulled ones.
Title find_champions(const Schedule& schedule, const FormatSettings& format,
                     const std::vector<Standing>& standings);

} // namespace hexarena
