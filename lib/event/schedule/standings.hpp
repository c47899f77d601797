#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/table/table.hpp"
#include "lib/event/schedule/match_score.hpp"

namespace hexarena {

class Format;

/// One player's row of the standings. It counts the games that `score_match` counts, in the matches
/// for which the format `scores_points`.
struct Standing {
    PlayerId player = 0;
    /// Starts at 1, and is 0 for a player who is no contender. Players share a rank if all their
    /// tie-breaks are equal.
    int rank = 0;
    int wins = 0;
    int losses = 0;
    int undecided = 0;
    int byes = 0;
    int points = 0; ///< Wins plus forfeit wins. A bye scores a point for each game of its round.
    int reach = 0;  ///< The number of rounds or playoffs advanced through.
    int head_to_head = 0;              ///< Points scored against players with the same total.
    int buchholz = 0;                  ///< The sum of the opponents' points.
    std::int64_t sonneborn_berger = 0; ///< The sum, over all points won, of that opponent's points.
    int forfeit_wins = 0;
    int forfeit_losses = 0;
    /// The part of `points` that the format's `deciding_games` counts. Tie-breaks come from these
    /// points alone.
    int deciding_points = 0;
    int deciding_games = 0; ///< Those that the player won, lost, forfeited or left unplayed.
    /// In the formats that rank by it, if the player has a rated game.
    std::optional<Rating> rating;
    /// From 0 to 100, in a format that `gives_marks`, once the player has no games left.
    std::optional<double> mark;
    /// In such a format, the share of games won against each reference; NaN while any are left.
    std::map<PlayerId, double> shares;
};

/// Returns the standings, best first. Annulled players follow the others, and unranked ones come
/// last.
std::vector<Standing> compute_standings(const Ledger& ledger, const Format& format);

/// Whether a figure is above 0 for any player.
bool has_any(const std::vector<Standing>& standings, int Standing::* figure);

/// Why a complete tournament has no champion.
enum class NoChampion : std::uint8_t {
    nobody_left,
    lone_challenger,
    unconnected, ///< It ranks by rating, and no chain of games joins all remaining players.
};

struct RoundMatch {
    MatchScore score;
    std::optional<PlayerId> winner; ///< Nothing if the match is unfinished or tied.
};

/// The matches of one stage.
struct Round {
    int number = 1;
    std::vector<RoundMatch> matches;
    std::vector<PlayerId> byes;
};

/// A match, a bye or an empty place, as a list of rounds shows it.
struct ListedMatch {
    Field round;    ///< Its round's number or name.
    int number = 0; ///< In a bracket, and otherwise 0.
    /// Words such as "(nobody)" stand for a player who is not known. A bye has no second name.
    std::array<std::string, 2> names;
    std::optional<std::array<int, 2>> points; ///< Once it has begun.
    std::string winner;
    std::string note;
};

} // namespace hexarena
