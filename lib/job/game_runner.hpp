#pragma once

#include "lib/job/engine_cache.hpp"

namespace hexarena {

/// Plays jobs one after another, keeping engines between them. One for each thread that plays.
class GameRunner {
public:
    /// `human` sits in every human seat; without one, such jobs are void.
    explicit GameRunner(const Cancellation& cancellation, Player* human = nullptr);

    /// Throws only `Cancelled`. An engine's failure in the game loses it; its failure to get ready,
    /// and any failure of ours or of the machine, voids the attempt.
    GameOutcome play(const GameJob& job);

private:
    void attempt(const GameJob& job, GameOutcome& outcome);
    Player& prepare(const GameJob& job, Seat seat);

    Transcript transcript_;
    EngineCache engines_;
    Player* human_;
    std::string host_;
};

} // namespace hexarena
