#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <future>
#include <mutex>
#include <span>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/expander.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_path.hpp"
#include "lib/search/proof_table.hpp"

namespace hexarena {

/// Depth-first proof-number search along one path, on the calling thread. The transposition table
/// is kept from one call to the next.
template <typename Set>
class ProofSearch {
public:
    using Node = ProofNode<Set>;

    /// Searches until the position is solved or the budget is spent, and returns a copy of the root
    /// node. Its carrier is valid for `graphs` as given, before any fill-in.
    Node solve(const PositionGraphs<Set>& graphs, Colour mover, Budget& budget) {
        ProofPath<Set> path(table_, graphs, mover);
        do {
            if (const auto* leaf = path.leaf()) {
                Node expanded = expander_.expand(leaf->graphs, leaf->mover, budget);
                path.store(std::move(expanded), expander_.bytes(), budget);
            }
            path.advance(budget);
        } while (path.leaf() != nullptr);
        return path.result();
    }

    /// Solves the `positions` one after another.
    std::vector<Node> solve_each(std::span<const PositionGraphs<Set>> positions, Colour mover,
                                 Budget& budget) {
        std::vector<Node> results;
        for (const PositionGraphs<Set>& graphs : positions) {
            results.push_back(solve(graphs, mover, budget));
        }
        return results;
    }

private:
    ProofTable<Set> table_;
    Expander<Set> expander_;
};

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

/// Depth-first proof-number search along several paths, with the expansions on several threads.
///
/// Only the calling thread touches the table. It gives the paths their turns in a fixed order, and
/// in each turn stores the path's last expansion and submits its next. The number of paths does not
/// depend on the threads, so any number of them examines the same positions and finds the same
/// proofs.
template <typename Set>
class ParallelProofSearch {
public:
    explicit ParallelProofSearch(int threads) : pool_(threads) {}

    /// Searches one or more `positions` at once, each with `mover` to move, and returns their root
    /// nodes as `ProofSearch::solve` does. When the budget's work or memory is spent, the
    /// expansions in progress are still completed.
    std::vector<ProofNode<Set>> solve_each(std::span<const PositionGraphs<Set>> positions,
                                           Colour mover, Budget& budget) {
        const std::vector<Path> roots = expand_roots(positions, mover, budget);
        std::vector<Path> paths;
        while (paths.size() < std::max(least_paths, roots.size())) {
            paths.push_back(roots[paths.size() % roots.size()]);
        }
        std::vector<Pending> pending(paths.size());
        std::size_t next_root = 0;
        do {
            for (std::size_t index = 0; index < paths.size(); ++index) {
                Path& path = paths[index];
                collect(path, pending[index], budget);
                path.advance(budget, paths);
                // A path whose position is solved helps with another.
                for (std::size_t tries = 0; path.is_solved() && tries < roots.size(); ++tries) {
                    if (const Path& root = roots[next_root++ % roots.size()]; !root.is_solved()) {
                        path = root;
                        path.advance(budget, paths);
                    }
                }
                pending[index] = submit(path, budget);
            }
        } while (std::ranges::any_of(pending, &Pending::valid));
        std::vector<ProofNode<Set>> results(roots.size());
        std::ranges::transform(roots, results.begin(), &Path::result);
        return results;
    }

private:
    using Path = ProofPath<Set>;
    /// The expansion that a path is waiting for. It is not `valid` if there is none.
    using Pending = std::future<typename ExpanderPool<Set>::Expansion>;

    /// More paths keep more threads busy, but those that share a root examine positions which one
    /// path alone would have found to be needless.
    static constexpr std::size_t least_paths = 8;

    std::vector<Path> expand_roots(std::span<const PositionGraphs<Set>> positions, Colour mover,
                                   Budget& budget) {
        std::vector<Path> roots;
        std::vector<Pending> pending;
        for (const PositionGraphs<Set>& graphs : positions) {
            pending.push_back(submit(roots.emplace_back(table_, graphs, mover), budget));
        }
        for (std::size_t index = 0; index < roots.size(); ++index) {
            collect(roots[index], pending[index], budget);
        }
        return roots;
    }

    Pending submit(const Path& path, const Budget& budget) {
        const auto* leaf = path.leaf();
        return leaf != nullptr ? pool_.submit(leaf->graphs, leaf->mover, budget) : Pending();
    }

    void collect(Path& path, Pending& pending, Budget& budget) {
        if (!pending.valid()) {
            return;
        }
        auto [node, work, bytes] = pool_.wait(pending);
        budget.work += work;
        bytes_for_each_thread_ = std::max(bytes_for_each_thread_, bytes);
        path.store(std::move(node), pool_.thread_count() * bytes_for_each_thread_, budget);
    }

    ProofTable<Set> table_;
    std::size_t bytes_for_each_thread_ = 0;
    ExpanderPool<Set> pool_;
};

} // namespace hexarena
