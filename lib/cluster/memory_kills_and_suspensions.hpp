#pragma once

#include <csignal>
#include <cstdint>
#include <filesystem>

namespace hexarena {

/// Notices when the kernel kills a process of this task for lack of memory. The victim may not be
/// the engine that took it, and the worker usually survives. Without control groups it sees none.
class MemoryKills {
public:
    /// `root` stands for `/`.
    explicit MemoryKills(const std::filesystem::path& root = "/");

    /// Whether there has been one since the last call.
    bool happened();

private:
    std::int64_t count() const;

    std::filesystem::path counter_;
    std::int64_t seen_ = 0;
};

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
