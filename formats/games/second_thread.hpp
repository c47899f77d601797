#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

namespace hexarena {

/// Runs short tasks, one at a time, on a thread that it keeps. A new thread for each task would
/// often start on the caller's own core, and wait there.
class SecondThread {
public:
    /// Starts the thread if need be. If none can be started, this does the task itself. The task
    /// before must have begun.
    std::future<void> run(std::packaged_task<void()> task);

private:
    void serve(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any has_task_;
    std::packaged_task<void()> task_;
    std::jthread thread_; ///< Last, so that it has ended before the other members go.
};

} // namespace hexarena
