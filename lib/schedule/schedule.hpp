#pragma once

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

    /// Whether a game has no result and is still needed.
    bool wants(Fixture fixture) const;

    void record(Fixture fixture, std::optional<Seat> winner);

    int games_played() const;
    /// As of the last plan, with an estimate for the stages that are not yet paired.
    int games_left() const { return games_left_; }
    const Plan& plan() const { return plan_; }

private:
    void enqueue(int match);

    Ledger ledger_;
    std::unique_ptr<PairingSystem> system_;
    std::vector<int> cursors_; ///< For each match, the first number not yet handed out.
    std::set<std::tuple<int, int, int>> queue_; ///< Stage, pair and match of each cursor.
    Plan plan_;
    int games_left_ = 0;
};

} // namespace hexarena
