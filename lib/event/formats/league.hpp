#pragma once

#include <functional>
#include <string_view>

#include "lib/base/settings/setting.hpp"
#include "lib/event/formats/format.hpp"

namespace hexarena {

/// A format whose stage 0 gives every contender the same opponents. Points decide only as far as
/// every remaining contender could play for them: against each opponent, as many games count as all
/// of them have played, won by forfeit or still have to play.
class League : public Format {
public:
    bool can_continue(const Format& before) const override;
    MatchScorer deciding_games(const Ledger& ledger) const override;

protected:
    /// `do_contenders_meet` says whether they are among each other's opponents.
    League(std::string_view name, std::string_view ranking, bool do_contenders_meet);

    /// Calls its argument with each match of the main stage, at its planned length.
    using MainStage = std::function<void(const std::function<void(const Match&)>&)>;

    /// The scorer for these matches. An extra game decides if both of its players remain, since the
    /// organiser chose to enter it.
    MatchScorer deciding_games_in(const Ledger& ledger, const MainStage& visit_matches) const;

private:
    bool do_contenders_meet_;
};

/// The key `playoffs`, which a knockout has too.
Setting playoffs_setting(int& playoffs);

/// Keeps the forfeited matches of stage 0 in the plan, with at least their previous length, so that
/// a later change of settings or line-up does not remove points that were awarded. It is for
/// formats whose stage 0 is a league.
void keep_forfeited_matches(const Ledger& ledger, Plan& plan);

} // namespace hexarena
