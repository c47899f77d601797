#include "lib/cluster/suspensions.hpp"

#include <ctime>

namespace hexarena {

Suspensions::Suspensions() {
    sigemptyset(&watched_);
    sigaddset(&watched_, SIGTSTP);
    sigaddset(&watched_, SIGCONT);
    ::pthread_sigmask(SIG_BLOCK, &watched_, &previous_mask_);
}

Suspensions::~Suspensions() {
    ::pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

bool Suspensions::happened() {
    constexpr timespec at_once{};
    bool any = false;
    while (::sigtimedwait(&watched_, nullptr, &at_once) > 0) {
        any = true;
    }
    return any;
}

} // namespace hexarena
