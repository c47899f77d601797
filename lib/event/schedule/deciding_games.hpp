#pragma once

#include <vector>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/match_score.hpp"

namespace hexarena {

/// The players who compete for the title, in the order of their numbers. They are the challengers
/// of a gauntlet, and otherwise everyone.
std::vector<PlayerId> contenders_in(const Ledger& ledger, const FormatSettings& format);

/// Which games of a round-robin or a gauntlet decide its ranking. Points decide only as far as
/// every remaining contender could play for them: against each opponent, as many games count as all
/// of them have played, won by forfeit or still have to play.
class DecidingGames {
public:
    DecidingGames(const Ledger& ledger, const FormatSettings& format);

    /// Call it for every match of the main stage, with its planned length, and then call `settle`.
    void add(const Match& match);
    void settle();

    /// The score of those games of a match that decide. An extra game decides if both of its
    /// players remain, since the organiser chose to enter it.
    MatchScore score(const Match& match) const;

private:
    /// What the remaining contenders have had of one opponent.
    struct Opponent {
        int contenders_met = 0;
        int fewest_games = all_games;
    };

    bool is_remaining_contender(PlayerId player) const {
        return is_contender_[player] && roster_.is_active(player);
    }

    TournamentFormat format_;
    Roster roster_;
    std::vector<bool> is_contender_;
    std::vector<Opponent> opponents_; ///< By player.
};

} // namespace hexarena
