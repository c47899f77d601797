#pragma once

#include "lib/core/seconds.hpp"

namespace hexarena {

/// Keeps something from being done too often. It is due at first.
class Pace {
public:
    bool is_due() const { return now() >= next_; }
    void rest(Seconds time) { next_ = now() + time; }

private:
    static Seconds now() { return std::chrono::steady_clock::now().time_since_epoch(); }

    Seconds next_{};
};

} // namespace hexarena
