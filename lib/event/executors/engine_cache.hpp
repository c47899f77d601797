#pragma once

#include <cstddef>
#include <filesystem>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lib/base/process/guard.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/schedule/match_queue.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// The engines that one thread keeps running between its games. A process is used again only for an
/// entry that is the same in every setting, except a set-up that it says may change, and never for
/// both seats of one game.
class EngineCache {
public:
    /// Beyond this many, the least recently used engine is stopped.
    static constexpr std::size_t capacity = engines_kept_running;

    EngineCache(const Cancellation& cancellation, Transcript& transcript)
        : cancellation_(cancellation), transcript_(transcript) {}
    ~EngineCache();

    /// The engine for a seat, prepared for the job's game. A kept engine that fails to get ready is
    /// replaced, which counts as no fault. Throws `PlayerFault` if a new one fails.
    RunningEngine& prepare(const GameJob& job, Seat seat);

    /// The engine that is running for this seat, or null.
    RunningEngine* find(const GameJob& job, Seat seat);

    /// Whether `prepare` would find the engine for this seat running.
    bool holds(const GameJob& job, Seat seat) const;

    /// Both do nothing for null. `quit` first asks the engine to end.
    void quit(RunningEngine* engine);
    void kill(const RunningEngine* engine);

protected:
    struct Kept {
        std::unique_ptr<RunningEngine> engine;
        Entrant entrant;
        /// Started for the second seat of a game that has the same entry in both seats.
        bool is_second_copy = false;

        bool serves(const GameJob& job, Seat seat) const;
    };

    GuardPool guards_;
    std::list<Kept> kept_; ///< Most recently used first.

private:
    struct ProgramHash {
        std::vector<std::filesystem::file_time_type> modified;
        std::string sha256;
    };

    void make_room(const GameJob& job, Seat seat);
    void check_program(const Entrant& entrant);

    const Cancellation& cancellation_;
    Transcript& transcript_;
    std::map<std::vector<std::filesystem::path>, ProgramHash> program_hashes_;
};

} // namespace hexarena
