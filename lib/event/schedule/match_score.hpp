#pragma once

// Scoring of matches. This is the only code that turns games into points.

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/event/schedule/ledger.hpp"
#include "lib/ratings/stats/sprt.hpp"

namespace hexarena {

class Format;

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
    int open = 0;    ///< The number of games still to be played.
    int dropped = 0; ///< Planned games that are neither played nor forfeited, as a player has left.
    bool is_annulled = false;

    /// Returns whether any game of the match was played or forfeited.
    bool has_begun() const;
};

inline constexpr int all_games = std::numeric_limits<int>::max();

/// Returns whether `player` forfeits the unplayed games of a match against `rival`. A player who
/// has left does so if the terms were `forfeit`, and always in a match that the format says
/// must be finished. If both players have left, the one who left first forfeits.
bool forfeits(PlayerId player, PlayerId rival, const Encounter& match, const Format& format,
              const Roster& roster);

/// Scores the first `games` games of a match, using the length that the latest plan gave it. The
/// match must not be a bye.
///
/// No game counts if either player is annulled. If the format `cuts_matches_short`, only the first
/// `length` games count, because later ones were played after the match was decided.
MatchScore score_match(const Match& match, const Format& format, const Roster& roster,
                       int games = all_games);

/// Returns the pair that begins with game `number`, from the side of `tested`, or nothing if it is
/// still waiting for a game.
std::optional<PlayedPair> pair_at(const Match& match, int number, PlayerId tested);

/// Returns the pairs of a match in schedule order, up to the first that is still waiting.
std::vector<PlayedPair> complete_pairs(const Match& match, PlayerId tested);

/// The lead that some pairs show, as JSON; null if there are none.
nlohmann::ordered_json lead_json(const PairCounts& pairs);

} // namespace hexarena
