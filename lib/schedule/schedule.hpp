#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "lib/hex/side.hpp"
#include "lib/schedule/format_settings.hpp"
#include "lib/schedule/ledger.hpp"
#include "lib/schedule/pairing_system.hpp"
#include "lib/stats/repeats.hpp"

namespace hexarena {

/// Hands out the unplayed games of a tournament's plan. Within a stage, every match gets its first
/// pair of games before any gets its second, so that partial results are balanced.
class Schedule {
public:
    Schedule(Ledger ledger, const FormatSettings& settings);

    const Ledger& ledger() const { return ledger_; }

    /// Computes a new plan and updates the matches to agree with it. Returns the indexes of the
    /// matches that are new or changed. Call it at the start and after recording results.
    std::vector<int> replan();

    /// Returns a game that is needed and has not been handed out before, or nothing if there is
    /// none.
    std::optional<Fixture> next();

    /// Does the same, but only for matches that `is_ready` accepts. The others keep their place in
    /// the queue.
    std::optional<Fixture> next(const std::function<bool(const Match&)>& is_ready);

    /// Returns whether a game has no result and is still needed.
    bool wants(Fixture fixture) const;

    /// Records the result of a game that has none yet. Without a winner, the game is undecided.
    void record(Fixture fixture, std::optional<Seat> winner);
    void record(Fixture fixture, std::optional<Seat> winner, GameTrace trace);
    void abandon(Fixture fixture);
    void withdraw(const std::vector<PlayerId>& players, WithdrawalTerms terms);

    /// Returns whether a player has games left, in a current match or in a later round.
    bool has_games_for(PlayerId player) const;

    int games_played() const;
    /// Returns the number of games left as of the last `replan`, including an estimate for the
    /// stages that are not yet paired.
    int games_left() const { return games_left_; }
    const Plan& plan() const { return plan_; }

private:
    int open_games(const Match& match) const;
    void enqueue(int match);

    Ledger ledger_;
    Roster roster_;
    TournamentFormat format_;
    std::unique_ptr<PairingSystem> system_;
    std::vector<int> cursors_; ///< For each match, the first game number not yet handed out.
    /// The next game of each match, as its stage, pair number and match index.
    std::set<std::tuple<int, int, int>> queue_;
    Plan plan_;
    int games_left_ = 0;
};

} // namespace hexarena
