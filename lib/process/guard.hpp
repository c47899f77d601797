#pragma once

#include <optional>

#include "lib/os/descriptor.hpp"
#include "lib/process/spawn.hpp"

namespace hexarena {

struct ChildEnding {
    bool exited = false; ///< Or else a signal killed it.
    int status = 0;      ///< The exit status, or the signal.
};

/// A child process that cannot outlive this object, nor can its descendants, even if we are killed.
///
/// Its parent is a guard process, a subreaper, which adopts every orphan among the descendants,
/// even one that has left its process group. The guard waits for our end of a socket to close, and
/// then kills its children until it has none.
class GuardedChild {
public:
    GuardedChild(Launch launch, ChildStreams streams);
    GuardedChild(const GuardedChild&) = delete;
    GuardedChild& operator=(const GuardedChild&) = delete;
    ~GuardedChild();

    pid_t id() const { return child_; }

    /// The process below which the child and all its descendants stay.
    pid_t guard_id() const { return guard_; }

    /// The socket that listens on the launch's `private_port`, if it has one.
    const Descriptor& listener() const { return listener_; }

    /// Readable once the child has ended.
    int end_descriptor() const { return lifeline_.get(); }

    /// Nothing while it runs. Throws `Error` if the guard has been killed.
    std::optional<ChildEnding> ending() const;

private:
    void release_guard();

    Descriptor lifeline_;
    Descriptor listener_;
    pid_t guard_ = 0;
    pid_t child_ = 0;
};

} // namespace hexarena
