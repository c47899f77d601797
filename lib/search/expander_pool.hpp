#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <future>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/expander.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_node.hpp"

namespace hexarena {

/// Threads that expand positions, in the order in which they were submitted. A task has its own
/// copy of all that it reads, so its result does not depend on which thread runs it, or when. Only
/// one thread may call the pool.
template <typename Set>
class ExpanderPool {
public:
    struct Expansion {
        ProofNode<Set> node;
        std::int64_t work = 0;
        std::size_t bytes = 0; ///< The working memory of the thread that made it.
    };

    /// The calling thread counts as one of the `threads`, and works while it is in `wait`.
    explicit ExpanderPool(int threads) {
        for (int count = 1; count < threads; ++count) {
            threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        }
    }

    std::size_t thread_count() const { return threads_.size() + 1; }

    /// Queues an expansion, which may use the work and time that `budget` has left now.
    std::future<Expansion> submit(const PositionGraphs<Set>& graphs, Colour mover,
                                  const Budget& budget) {
        Budget own{.most_work = budget.most_work - budget.work, .deadline = budget.deadline};
        Task task([graphs, mover, own](Expander<Set>& expander) mutable {
            ProofNode<Set> node = expander.expand(graphs, mover, own);
            return Expansion{std::move(node), own.work, expander.bytes()};
        });
        std::future<Expansion> result = task.get_future();
        {
            const std::scoped_lock lock(mutex_);
            queue_.push_back(std::move(task));
        }
        has_tasks_.notify_one();
        return result;
    }

    /// Runs queued tasks until `result` is ready, and returns it. Passes on its exception, if any.
    Expansion wait(std::future<Expansion>& result) {
        while (result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            std::unique_lock lock(mutex_);
            if (queue_.empty()) {
                break;
            }
            run_next(lock, expander_);
        }
        return result.get();
    }

private:
    using Task = std::packaged_task<Expansion(Expander<Set>&)>;

    void serve(const std::stop_token& stop) {
        Expander<Set> expander;
        while (!stop.stop_requested()) {
            std::unique_lock lock(mutex_);
            if (has_tasks_.wait(lock, stop, [&] { return !queue_.empty(); })) {
                run_next(lock, expander);
            }
        }
    }

    void run_next(std::unique_lock<std::mutex>& lock, Expander<Set>& expander) {
        Task task = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        task(expander);
    }

    Expander<Set> expander_;
    std::mutex mutex_;
    std::condition_variable_any has_tasks_;
    std::deque<Task> queue_;
    std::vector<std::jthread> threads_; ///< Last, so that they end before the rest is destroyed.
};

} // namespace hexarena
