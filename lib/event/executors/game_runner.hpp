#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "lib/engines/engine_pool.hpp"
#include "lib/engines/processor_queue.hpp"
#include "lib/event/executors/live_game.hpp"
#include "lib/event/terms/in_process.hpp"

namespace hexarena {

/// The seats of a job that need processes. They refer to the job.
EnginePool::Seats seats_of(const GameJob& job);

/// Plays jobs one after another. Each thread needs its own.
class GameRunner {
public:
    /// `human` plays every human seat; without one, such jobs are void. Engines on a clock wait for
    /// their turns in `queue`, if there is one.
    explicit GameRunner(const Cancellation& cancellation, Player* human = nullptr,
                        ProcessorQueue* queue = nullptr);

    /// Throws only `Cancelled`. An engine's failure in the game loses it; its failure to get ready,
    /// and any failure of ours or of the machine, voids the attempt.
    /// `engines` was lent for the job's `seats_of`. With `live`, the game can be watched and held
    /// from another thread, and engines can `reconnect`.
    GameOutcome play(const GameJob& job, EngineLoan engines, LiveGame* live = nullptr);

private:
    struct ProgramHash {
        std::vector<std::filesystem::file_time_type> modified;
        std::string sha256;
    };

    void attempt(const GameJob& job, EngineLoan& engines, LiveGame* live, GameOutcome& outcome);
    Player& prepare(const GameJob& job, EngineLoan& engines, Seat seat);
    RunningEngine& prepare_engine(const GameJob& job, EngineLoan& engines, Seat seat);
    void check_program(const Entrant& entrant);

    Transcript transcript_;
    std::map<std::vector<std::filesystem::path>, ProgramHash> program_hashes_;
    const Cancellation& cancellation_;
    Player* human_;
    PerSeat<std::unique_ptr<InProcessPlayer>> in_process_; ///< Only during a game.
    ProcessorQueue* queue_;
    std::string host_;
};

} // namespace hexarena
