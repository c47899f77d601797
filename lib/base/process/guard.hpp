#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "lib/base/core/seconds.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/base/process/guard_process.hpp"
#include "lib/base/process/spawn.hpp"

namespace hexarena {

/// Guards whose children have ended, kept to start others. Forking a new guard costs more than
/// starting a small program, and the more so the more memory we hold.
///
/// A guard's children inherit the current folder, the limits and the processors that its thread had
/// when it was forked. Any number of threads that agree in these may share a pool.
class GuardPool {
public:
    /// Returns null if no idle guard can serve the launch.
    std::unique_ptr<GuardProcess> take(const Launch& launch, const PreparedLaunch& prepared);

    void put_back(std::unique_ptr<GuardProcess> guard);

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<GuardProcess>> idle_;
};

/// A child process that cannot outlive this object, nor can its descendants, even if we are killed.
/// Its parent is a `GuardProcess`.
class GuardedChild {
public:
    /// Takes its guard from `guards` if that has one, and leaves it there afterwards. The pool may
    /// be null, and must otherwise outlive this object.
    GuardedChild(const Launch& launch, ChildStreams streams, GuardPool* guards = nullptr);

    GuardedChild(const GuardedChild&) = delete;
    GuardedChild& operator=(const GuardedChild&) = delete;
    ~GuardedChild();

    pid_t id() const { return report_.child; }

    /// The process below which the child and all its descendants stay.
    pid_t guard_id() const { return report_.guard; }

    /// The child and its descendants, each after its parent. Any thread may call these two.
    std::vector<pid_t> processes() const;

    /// Stops them all, including any that is started meanwhile, and returns them.
    std::vector<pid_t> stop_processes() const;

    /// The part of the guard's `reaped_time` that its earlier children used.
    Seconds earlier_reaped_time() const;

    /// The socket that listens on the launch's `private_port`, if it has one.
    const Descriptor& listener() const { return listener_; }

    /// Readable once the child has ended.
    int end_descriptor() const { return guard_->end_descriptor(); }

    /// Nothing while it runs. Throws `Error` if the guard has been killed.
    std::optional<ChildEnding> ending() const { return guard_->ending(); }

private:
    GuardPool* guards_;
    std::unique_ptr<GuardProcess> guard_;
    Descriptor listener_;
    StartReport report_;
};

} // namespace hexarena
