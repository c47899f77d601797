#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "lib/event/formats/format.hpp"

namespace hexarena {

/// Hands out the unplayed games of a tournament's plan, in the order of a `MatchQueue`.
class Schedule {
public:
    /// `format` must not have made a plan yet.
    Schedule(Ledger ledger, AnyFormat format, const PairingTerms& terms = {});

    const Ledger& ledger() const { return ledger_; }
    const AnyFormat& format() const { return format_; }

    /// Computes a new plan and updates the matches to agree with it. Returns the indexes of the
    /// matches that are new or changed. Call it at the start and after recording results. It
    /// returns at once while the results cannot have changed the plan.
    std::vector<int> replan();
    /// Whether `replan` would compute a new plan.
    bool is_plan_due() const { return results_before_replan_ <= 0; }

    /// Returns a game that is needed and has not been handed out before, or nothing if there is
    /// none.
    /// Matches that `is_ready` refuses are set aside, until the plan changes or `offer_again` is
    /// called.
    std::optional<Fixture> next(const std::function<bool(const Match&)>& is_ready = {});

    /// Gives the matches that were set aside their places in the queue back.
    void offer_again();

    /// Returns whether a game has no result and is still needed.
    bool wants(Fixture fixture) const;

    /// Records the result of a game that has none yet. Without a winner, the game is undecided.
    void record(Fixture fixture, std::optional<Seat> winner, GameTrace trace = {});
    void abandon(Fixture fixture);
    void withdraw(const std::vector<PlayerId>& players, WithdrawalTerms terms);

    /// Returns whether a player has games left, in a current match or in a later round.
    bool has_games_for(PlayerId player) const;

    int games_played() const { return games_played_; }
    /// Returns the number of games left, including an estimate for the stages that are not yet
    /// paired. It is up to date after `replan`.
    int games_left() const { return games_left_; }

private:
    int open_games(const Match& match) const;
    void enqueue(int match);

    Ledger ledger_;
    Roster roster_;
    AnyFormat format_;
    std::vector<int> cursors_; ///< For each match, the first game number not yet handed out.
    MatchQueue queue_;
    std::vector<int> set_aside_;
    /// How many more results can be recorded before the plan may change.
    std::int64_t results_before_replan_ = 0;
    int games_played_ = 0;
    int games_left_ = 0;
};

} // namespace hexarena
