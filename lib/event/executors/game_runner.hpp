#pragma once

#include <string>

#include "lib/engines/entry/in_process.hpp"
#include "lib/event/executors/engine_cache.hpp"
#include "lib/event/executors/live_game.hpp"
#include "lib/event/executors/processor_queue.hpp"

namespace hexarena {

/// Plays jobs one after another, keeping engines between them. Each thread needs its own.
class GameRunner {
public:
    /// `human` plays every human seat; without one, such jobs are void. Engines on a clock wait for
    /// their turns in `queue`, if there is one.
    explicit GameRunner(const Cancellation& cancellation, Player* human = nullptr,
                        ProcessorQueue* queue = nullptr);

    /// Throws only `Cancelled`. An engine's failure in the game loses it; its failure to get ready,
    /// and any failure of ours or of the machine, voids the attempt.
    /// With `live`, the game can be watched and held from another thread.
    GameOutcome play(const GameJob& job, LiveGame* live = nullptr);

    const EngineCache& engines() const { return engines_; }

private:
    void attempt(const GameJob& job, LiveGame* live, GameOutcome& outcome);
    Player& prepare(const GameJob& job, Seat seat);

    Transcript transcript_;
    EngineCache engines_;
    const Cancellation& cancellation_;
    Player* human_;
    PerSeat<std::unique_ptr<InProcessPlayer>> in_process_; ///< Only during a game.
    ProcessorQueue* queue_;
    std::string host_;
};

} // namespace hexarena
