#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "lib/event/schedule/ledger.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// How many failures a run tolerates.
struct FailureLimits {
    int faults_in_a_row = 10; ///< Faults before an engine is suspended; 0 for never.
    int attempts = 5;         ///< Void attempts before a game is left for the next run.
    int abandoned_games = 10; ///< Games left in a row before the run stops.
    /// The delays after an engine has failed to start once, twice and so on. After the last delay
    /// it gets one more try.
    std::vector<Seconds> start_delays{Seconds(1), Seconds(3), Seconds(11), Seconds(45)};
};

/// Decides what a run does about games that are void and engines that fail, and remembers all that
/// this takes. It touches nothing, and is told the time, on any steady clock.
class FailurePolicy {
public:
    /// What follows from a void attempt.
    struct VoidVerdict {
        bool abandons_game = false; ///< Or else it is tried again.
        bool stops_run = false;
        std::optional<Seconds> rest; ///< The engine that could not start gets no games for so long.
        bool gives_up_on_engine = false;
    };

    explicit FailurePolicy(FailureLimits limits) : limits_(std::move(limits)) {}

    const FailureLimits& limits() const { return limits_; }

    /// `unstarted` is the player that could not be started, if that was the cause.
    VoidVerdict note_void(GameId game, std::optional<PlayerId> unstarted, Seconds now);

    /// Returns whether to give up on the `culprit`, whose fault lost the game. `have_both_moved`
    /// says whether the game went far enough to show that its opponent works.
    bool note_result(GameId game, PerSeat<PlayerId> players, std::optional<Seat> culprit,
                     bool have_both_moved);

    /// Gives a player no games for the rest of the run. Returns false if that was so already.
    bool suspend(PlayerId player) { return suspended_.insert(player).second; }
    /// The same for an engine whose files have changed, and whose late outcomes must not count.
    void distrust(PlayerId player);
    /// Gives a player games again, with a clean record.
    void forgive(PlayerId player);
    /// Forgets the attempts at each game, since the schedule offers them all again.
    void forget_attempts();

    bool is_suspended(PlayerId player) const { return suspended_.contains(player); }
    /// These players get no games either, since they play elsewhere.
    void set_external(std::set<PlayerId> players) { external_ = std::move(players); }
    bool bars(const Encounter& match) const {
        return is_suspended(match.a) || is_suspended(*match.b) || external_.contains(match.a) ||
               external_.contains(*match.b);
    }
    bool distrusts(const Encounter& match) const {
        return changed_.contains(match.a) || changed_.contains(*match.b);
    }
    bool has_rests() const { return !rests_.empty(); }
    bool has_resting_player(const Encounter& match, Seconds now) const {
        return is_resting(match.a, now) || is_resting(*match.b, now);
    }
    /// Whether a game may be tried again by now.
    bool is_due(GameId game, Seconds now) const;

    /// The games that were abandoned because an engine could not start, each with that engine.
    const std::map<GameId, PlayerId>& blocked_games() const { return blocked_games_; }

private:
    /// How often something has failed in a row, and when it may be tried again.
    struct Delay {
        std::size_t failures = 0;
        Seconds until{};
    };

    bool is_resting(PlayerId player, Seconds now) const;

    FailureLimits limits_;
    std::map<GameId, Delay> attempts_;
    std::map<GameId, PlayerId> blocked_games_;
    int abandoned_in_a_row_ = 0;
    std::map<PlayerId, Delay> rests_;
    std::map<PlayerId, int> faults_in_a_row_;
    std::set<PlayerId> suspended_;
    std::set<PlayerId> changed_;
    std::set<PlayerId> external_;
};

} // namespace hexarena
