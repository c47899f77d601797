#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "lib/search/search_deadline.hpp"

namespace hexarena {

/// What the solver may spend, and what it has spent. One budget can cover several searches.
struct Budget {
    /// Work counts elementary steps, about a hundred million a second, the same on any machine.
    std::int64_t most_work = std::numeric_limits<std::int64_t>::max();
    SearchDeadline deadline;
    /// For the positions that one solver remembers.
    std::size_t most_bytes = std::size_t{1} << 30;
    /// If set, called after each position.
    std::function<void(const Budget&)> on_progress;

    std::int64_t work = 0;
    std::int64_t positions = 0;
    bool is_out_of_memory = false;

    bool is_spent() const { return work >= most_work || is_out_of_memory || deadline.has_passed(); }
};

} // namespace hexarena
