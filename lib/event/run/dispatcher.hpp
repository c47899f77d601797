#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "lib/event/schedule/schedule.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// Numbers the games that a schedule wants, and tracks which of them are out, that is, submitted
/// and not yet finished.
class Dispatcher {
public:
    /// The games to submit. Those in `numbered` have new numbers, which must be stored first.
    struct Handout {
        std::vector<GameId> games;
        std::map<GameId, Fixture> numbered;
    };

    Dispatcher(Schedule& schedule, std::map<GameId, Fixture> unplayed, GameId last_game);

    /// Starts afresh after the schedule has been replaced. The games that are out stay so.
    void reload(std::map<GameId, Fixture> unplayed, GameId last_game);

    /// Hands out games until `capacity` are out, retries first.
    Handout hand_out(std::size_t capacity);

    /// A game's place in the schedule. Returns nothing if the game has a result or was never
    /// numbered.
    std::optional<Fixture> fixture_of(GameId game) const;

    /// Whether a game should be played: it is scheduled, unplayed and has no suspended player.
    bool is_wanted(GameId game) const;

    const std::set<GameId>& out() const { return out_; }

    /// Records the result of a game in the schedule.
    void finish(GameId game, std::optional<Seat> winner);
    void finish(GameId game, std::optional<Seat> winner, GameTrace trace);
    /// Takes a game back, to be handed out again whenever it is wanted.
    void retry(GameId game);
    /// The same, but not before `delay` has passed.
    void retry(GameId game, Seconds delay);
    /// Takes a game back until the next run.
    void abandon(GameId game);
    /// Hands out none of a player's games for the rest of the run.
    void suspend(PlayerId player) { suspended_.insert(player); }
    void end_suspension(PlayerId player);
    bool is_suspended(PlayerId player) const { return suspended_.contains(player); }

    /// Hands out none of a player's games until `delay` has passed.
    void rest(PlayerId player, Seconds delay);
    bool is_resting(PlayerId player) const;
    bool has_resting_player(GameId game) const;

    /// Whether the last `hand_out` skipped a wanted game only because of a delay.
    bool is_holding_back() const { return is_holding_back_; }

private:
    using Moment = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

    bool is_wanted(Fixture fixture) const;
    bool is_ready(const Match& match);

    Schedule& schedule_;
    std::map<GameId, Fixture> unplayed_;
    std::map<Fixture, GameId> numbers_; ///< The inverse of `unplayed_`.
    GameId last_game_ = 0;
    std::set<GameId> out_;
    std::map<GameId, Moment> retries_; ///< Each with the time from which it may be handed out.
    std::set<PlayerId> suspended_;
    std::map<PlayerId, Moment> rests_;
    bool is_holding_back_ = false;
};

} // namespace hexarena
