#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "lib/analysis/solution.hpp"
#include "lib/base/core/thread_pool.hpp"

namespace hexarena {

/// A game of a data set, and the position in it that is to be solved.
struct GameToLabel {
    std::int64_t number = 0; ///< Among all the games, from 1.
    std::string source;
    std::size_t move_count = 0;
    Solution solution;
    std::string error; ///< Why it cannot be solved, in which case `solution` is not used.
};

/// Solves a stream of positions side by side, each on one thread, and writes a line of JSON for
/// each in the order in which they came. It holds only a bounded number at a time.
class Labeller {
public:
    struct Settings {
        double seconds = 0; ///< The two limits are for each position.
        std::size_t bytes = 0;
        int threads = 1;
        /// Gets whole lines as soon as they are due. Any thread may call it, but only one at a
        /// time.
        std::function<void(std::string_view)> write;
        /// Is called on the caller's thread, also while that waits, with the lines written so far.
        std::function<void(std::int64_t)> on_progress;
    };

    explicit Labeller(Settings settings);

    /// Abandons the positions that are left.
    ~Labeller() { is_abandoned_ = true; }

    /// Waits while too many positions are unwritten. Both pass on an exception from `write`.
    void add(GameToLabel game);
    void finish() { wait_until_at_most(0); }

private:
    void wait_until_at_most(std::size_t unwritten);
    std::string line_for(GameToLabel& game) const;
    void deliver(std::optional<std::string>& place, std::string line);

    Settings settings_;
    std::atomic<bool> is_abandoned_ = false;
    std::mutex mutex_;
    std::condition_variable has_written_;
    std::deque<std::optional<std::string>> lines_; ///< From the first that is unwritten.
    std::int64_t written_ = 0;
    std::exception_ptr failure_;
    ThreadPool threads_; ///< Last, so that its tasks end first.
};

} // namespace hexarena
