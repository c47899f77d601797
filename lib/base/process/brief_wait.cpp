#include "lib/base/process/brief_wait.hpp"

#include <algorithm>
#include <chrono>
#include <poll.h>

namespace hexarena {

bool BriefWait::wait_for_input(int descriptor) {
    constexpr std::chrono::microseconds longest_wait{20};
    constexpr int highest_penalty = 256;
    if (turns_to_skip_ > 0) {
        --turns_to_skip_;
        return false;
    }
    pollfd watched{descriptor, POLLIN, 0};
    for (const auto end = std::chrono::steady_clock::now() + longest_wait;
         std::chrono::steady_clock::now() < end;) {
        if (::poll(&watched, 1, 0) > 0) {
            penalty_ /= 2;
            return true;
        }
    }
    turns_to_skip_ = penalty_ = std::min(2 * penalty_ + 1, highest_penalty);
    return false;
}

} // namespace hexarena
