#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace hexarena {

/// Runs tasks, in the order given, on threads that it keeps. A new thread for each short task would
/// often start on the caller's own core, and wait there. Only one thread may call the pool. Its
/// destructor waits for every task, so declare it after all that the tasks use.
class ThreadPool {
public:
    /// Each of the first `threads` tasks starts a thread.
    explicit ThreadPool(std::size_t threads) : most_threads_(threads) {}

    /// The future passes on the task's exception. If no thread at all can be started, this does the
    /// task itself.
    std::future<void> run(std::function<void()> task);

private:
    void serve(const std::stop_token& stop);

    std::size_t most_threads_;
    std::mutex mutex_;
    std::condition_variable_any has_tasks_;
    std::deque<std::packaged_task<void()>> tasks_;
    std::vector<std::jthread> threads_; ///< Last, so that they end before the other members go.
};

/// Calls two functions that do not depend on each other: at the same time if `is_large`, and
/// otherwise in turn. An exception from either is passed on, and neither is then still running.
void run_both(bool is_large, const std::function<void()>& one, const std::function<void()>& other);

} // namespace hexarena
