#pragma once

#include <list>
#include <map>

#include "lib/engine/engine.hpp"
#include "lib/job/game_job.hpp"

namespace hexarena {

/// The engines that one thread keeps running between its games, by name.
class EnginePool {
public:
    /// Beyond this many, the engine that has waited longest is stopped.
    static constexpr std::size_t capacity = 8;

    EnginePool(const Cancellation& cancellation, Transcript& transcript)
        : cancellation_(cancellation), transcript_(transcript) {}
    ~EnginePool();

    /// The engine for a seat, prepared for the job's game. One that went bad while it was kept is
    /// replaced without blame. Throws `PlayerFault` if a new one fails too.
    Engine& prepare(const GameJob& job, Seat seat);

    std::string error_tail(const std::string& name);
    std::string stray_text(const std::string& name);

    /// Both do nothing if the engine is not running.
    void quit(const std::string& name);
    void kill(const std::string& name);

private:
    struct Checked {
        std::vector<std::filesystem::file_time_type> modified;
        std::string sha256;
    };

    std::list<Engine>::iterator find(const std::string& name);
    void check_program(const Entrant& entrant);

    const Cancellation& cancellation_;
    Transcript& transcript_;
    std::list<Engine> engines_; ///< Most recently used first.
    std::map<std::string, Checked> checked_;
};

} // namespace hexarena
