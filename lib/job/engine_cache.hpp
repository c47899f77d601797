#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <memory>

#include "lib/engine/protocols.hpp"
#include "lib/values/game_job.hpp"

namespace hexarena {

/// The engines that one thread keeps running between its games. A process is used again only for an
/// entry that is the same in every setting, and never for both seats of one game.
class EngineCache {
public:
    /// Beyond this many, the engine that has waited longest is stopped.
    static constexpr std::size_t capacity = 8;

    EngineCache(const Cancellation& cancellation, Transcript& transcript)
        : cancellation_(cancellation), transcript_(transcript) {}
    ~EngineCache();

    /// The engine for a seat, prepared for the job's game. One that went bad while it was kept is
    /// replaced without blame. Throws `PlayerFault` if a new one fails too.
    RunningEngine& prepare(const GameJob& job, Seat seat);

    /// The engine that is running for this seat, or null.
    RunningEngine* find(const GameJob& job, Seat seat);

    /// Both do nothing for null. `quit` first asks the engine to end.
    void quit(RunningEngine* engine);
    void kill(const RunningEngine* engine);

protected:
    struct Kept {
        std::unique_ptr<RunningEngine> engine;
        std::string sha256;
        bool is_twin = false; ///< Started to play against an entry that is the same as its own.

        bool serves(const GameJob& job, Seat seat) const;
    };

    std::list<Kept> kept_; ///< Most recently used first.

private:
    struct Checked {
        std::vector<std::filesystem::file_time_type> modified;
        std::string sha256;
    };

    void make_room(const GameJob& job, Seat seat);
    void check_program(const Entrant& entrant);

    const Cancellation& cancellation_;
    Transcript& transcript_;
    std::map<std::vector<std::filesystem::path>, Checked> checked_;
};

} // namespace hexarena
