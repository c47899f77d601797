#pragma once

#include "lib/schedule/schedule.hpp"
#include "lib/store/state.hpp"

namespace hexarena {

/// Numbers the games that a schedule wants, and knows which of them are out being played.
class Dispatcher {
public:
    /// Games to submit, and those among them whose numbers are new and must be stored first.
    struct Handout {
        std::vector<GameId> games;
        std::map<GameId, Fixture> numbered;
    };

    Dispatcher(Schedule& schedule, std::map<GameId, Fixture> unplayed, GameId last_game);

    /// Hands out games until `capacity` are out, retries first.
    Handout hand_out(std::size_t capacity);

    /// Nothing for a game that has its result, or was never numbered.
    std::optional<Fixture> fixture_of(GameId game) const;

    /// Whether a game should be played: it is scheduled, unplayed and has no suspended player.
    bool is_wanted(GameId game) const;

    const std::set<GameId>& out() const { return out_; }

    void finish(GameId game, std::optional<Seat> winner);
    /// Takes a game back, to be handed out again whenever it is wanted.
    void retry(GameId game);
    /// Takes a game back until the next run.
    void abandon(GameId game) { out_.erase(game); }
    void suspend(PlayerId player) { suspended_.insert(player); }

private:
    bool is_wanted(Fixture fixture) const;

    Schedule& schedule_;
    std::map<GameId, Fixture> unplayed_;
    std::map<Fixture, GameId> numbers_; ///< The inverse of `unplayed_`.
    GameId last_game_;
    std::set<GameId> out_;
    std::set<GameId> retries_;
    std::set<PlayerId> suspended_;
};

} // namespace hexarena
