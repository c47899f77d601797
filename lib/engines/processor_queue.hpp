#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <string>

#include "lib/base/os/deadline.hpp"
#include "lib/engines/running_engine.hpp"

namespace hexarena {

/// Lets only as many engines think at once as the processors can serve, in the order of asking. An
/// engine that plans by the wall clock would otherwise get less thought for its time than another.
/// Each needs what it used for its last move, so engines that mostly wait never queue.
class ProcessorQueue {
public:
    explicit ProcessorQueue(int processors) : processors_(processors) {}

    /// Waits, off the clock, until there is room for the engine, and then has it choose. Throws
    /// `Cancelled`. Any number of threads may call it.
    Choice choose(RunningEngine& engine, const Turn& turn, const Cancellation& cancellation);

private:
    /// Returns the processors that were taken.
    double take(const std::string& engine, const Cancellation& cancellation);
    void give_back(double taken, RunningEngine& engine);

    double processors_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, double> needs_; ///< By the engine's name.
    std::list<double> waiting_;           ///< What each waiting thread needs.
    double taken_ = 0;
};

/// An engine as a player whose turns go through the queue.
class QueuedEngine final : public Player {
public:
    QueuedEngine(RunningEngine& engine, ProcessorQueue& queue, const Cancellation& cancellation)
        : engine_(engine), queue_(queue), cancellation_(cancellation) {}

    void prepare(const Rules& rules, const TimeControl& control) override {
        engine_.prepare(rules, control);
    }
    Choice choose(const Turn& turn) override { return queue_.choose(engine_, turn, cancellation_); }
    void see_end(const Game& game) override { engine_.see_end(game); }

private:
    RunningEngine& engine_;
    ProcessorQueue& queue_;
    const Cancellation& cancellation_;
};

} // namespace hexarena
