#pragma once

#include <csignal>

namespace hexarena {

/// While it lives, notices the signals with which Slurm suspends and resumes a task. Make it before
/// any thread, so that they all leave the signals to it.
class Suspensions {
public:
    Suspensions();
    Suspensions(const Suspensions&) = delete;
    Suspensions& operator=(const Suspensions&) = delete;
    ~Suspensions();

    /// Whether one has come since the last call.
    bool happened();

private:
    sigset_t watched_{};
    sigset_t previous_mask_{};
};

} // namespace hexarena
