#pragma once

#include "lib/os/descriptor.hpp"
#include "lib/os/spawn.hpp"

namespace hexarena {

/// A child process that cannot outlive this object, nor can its descendants, even if we are killed.
///
/// A guard process reads a pipe that only we hold. At its end it kills the child's process group,
/// and then whatever left the group but still carries the child's mark in its environment.
class GuardedChild {
public:
    GuardedChild(Launch launch, ChildStreams streams);
    GuardedChild(const GuardedChild&) = delete;
    GuardedChild& operator=(const GuardedChild&) = delete;
    ~GuardedChild();

    pid_t id() const { return child_; }

private:
    void release_guard();

    Descriptor lifeline_;
    pid_t guard_ = 0;
    pid_t child_ = 0;
};

} // namespace hexarena
