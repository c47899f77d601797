#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "lib/event/run/failure_policy.hpp"
#include "lib/event/schedule/schedule.hpp"

namespace hexarena {

/// Numbers the games that a schedule wants, and tracks which of them are out, that is, submitted
/// and not yet finished.
class GameNumbers {
public:
    /// The games to submit. Those in `numbered` have new numbers, which must be stored first.
    struct Handout {
        std::vector<GameId> games;
        std::map<GameId, Fixture> numbered;
    };

    /// Takes over the numbers that are stored. The games that are out stay so.
    void load(std::map<GameId, Fixture> unplayed, GameId last_game);

    /// Hands out games until `capacity` are out, those that were taken back first.
    Handout hand_out(Schedule& schedule, const FailurePolicy& failures, std::size_t capacity,
                     Seconds now);

    /// Whether the last `hand_out` skipped a wanted game only because of a delay.
    bool is_holding_back() const { return is_holding_back_; }

    /// A game's place in the schedule. Nothing if the game has a result or was never numbered.
    std::optional<Fixture> fixture_of(GameId game) const;

    const std::set<GameId>& out() const { return out_; }

    /// Forgets a game that has got its result.
    void finish(GameId game);

    /// Takes a game back, to be handed out again whenever it is wanted.
    void retry(GameId game);

    /// Has a game that is not out handed out as if it had been taken back.
    void prefer(GameId game) { retries_.insert(game); }

    /// Takes a game back until the schedule offers it again.
    void abandon(GameId game) { out_.erase(game); }

private:
    std::map<GameId, Fixture> unplayed_;
    std::map<Fixture, GameId> numbers_; ///< The inverse of `unplayed_`.
    GameId last_game_ = 0;
    std::set<GameId> out_;
    std::set<GameId> retries_;
    bool is_holding_back_ = false;
};

} // namespace hexarena
