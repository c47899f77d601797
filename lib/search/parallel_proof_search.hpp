#pragma once

#include <algorithm>
#include <cstddef>
#include <future>
#include <span>
#include <utility>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/expander_pool.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_node.hpp"
#include "lib/search/proof_path.hpp"
#include "lib/search/proof_table.hpp"

namespace hexarena {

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
