#pragma once

#include <functional>
#include <set>

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// Hands out the games that a format wants and that have no result. Within a stage, every match
/// gets its first pair of games before any gets its second, so that partial results are balanced.
class Schedule {
public:
    Schedule(Ledger ledger, const FormatSettings& settings);

    const Ledger& ledger() const { return ledger_; }

    /// Brings the matches in line with what the format now wants, and lists those that are new or
    /// changed. Call it at the start and after recording results.
    std::vector<int> replan();

    /// A wanted game that has not been handed out before.
    std::optional<Fixture> next();

    /// The same among the matches that are ready. The others keep their place.
    std::optional<Fixture> next(const std::function<bool(const Match&)>& is_ready);

    /// Whether a game has no result and is still needed.
    bool wants(Fixture fixture) const;

    void record(Fixture fixture, std::optional<Seat> winner);
    void record(Fixture fixture, std::optional<Seat> winner, GameTrace trace);
    void abandon(Fixture fixture);
    void withdraw(const std::vector<PlayerId>& players, WithdrawalTerms terms);

    /// Whether a player is still to play, in a match that is paired or in a later round.
    bool has_games_for(PlayerId player) const;

    int games_played() const;
    /// As of the last plan, with an estimate for the stages that are not yet paired.
    int games_left() const { return games_left_; }
    const Plan& plan() const { return plan_; }

private:
    int open_games(const Match& match) const;
    void enqueue(int match);

    Ledger ledger_;
    Roster roster_;
    TournamentFormat format_;
    std::unique_ptr<PairingSystem> system_;
    std::vector<int> cursors_; ///< For each match, the first number not yet handed out.
    std::set<std::tuple<int, int, int>> queue_; ///< Stage, pair and match of each cursor.
    Plan plan_;
    int games_left_ = 0;
};

} // namespace hexarena
