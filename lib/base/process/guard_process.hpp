#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "lib/base/os/descriptor.hpp"
#include "lib/base/process/spawn.hpp"

namespace hexarena {

struct ChildEnding {
    bool exited = false; ///< Or else a signal killed it.
    int status = 0;      ///< The exit status, or the signal.
};

/// What a guard says when it has been asked to start a child.
struct StartReport {
    int error = 0;
    pid_t child = 0;
    bool lacks_network = false; ///< The error is that of making the private network.
    /// The processor time of all that the guard has reaped before, in clock ticks.
    long earlier_ticks = 0;
    pid_t guard = 0;
};

/// A process that starts children for us, one at a time, and lets none of them outlive us.
///
/// It is a subreaper, which adopts every orphan among a child's descendants, even one that has left
/// its process group. When it is told to, or when our end of a socket closes, it kills its children
/// until it has none. Its own parent, the keeper, is a subreaper too, and does the same if the
/// guard is killed.
class GuardProcess {
public:
    /// Forks a guard for `launch`, and for any later one that it `can_serve`. Throws `Error`.
    GuardProcess(const Launch& launch, const PreparedLaunch& prepared);
    GuardProcess(const GuardProcess&) = delete;
    GuardProcess& operator=(const GuardProcess&) = delete;
    /// Waits until the guard has killed all below it, and has ended.
    ~GuardProcess();

    bool is_alive() const;

    bool can_serve(const Launch& launch, const PreparedLaunch& prepared) const;

    /// Returns nothing, and has started nothing, if the guard is dead. `listener` receives the
    /// socket of a private network.
    std::optional<StartReport> start(const PreparedLaunch& prepared, ChildStreams streams,
                                     Descriptor& listener);

    /// Readable once the child has ended.
    int end_descriptor() const { return lifeline_.get(); }

    /// Nothing while the child runs. Throws `Error` if the guard has been killed.
    std::optional<ChildEnding> ending() const;

    /// Has the child and all its descendants killed. Returns whether the guard is then ready to
    /// start another.
    bool clear();

private:
    /// Memory that the guard sees at the same address. It holds the launch.
    class SharedMemory {
    public:
        explicit SharedMemory(std::size_t size);
        SharedMemory(const SharedMemory&) = delete;
        SharedMemory& operator=(const SharedMemory&) = delete;
        ~SharedMemory();

        std::span<std::byte> bytes;
    };

    SharedMemory memory_;
    bool is_ordinary_; ///< It has no private network, and spares no daemons.
    Descriptor lifeline_;
    pid_t keeper_ = 0;
};

} // namespace hexarena
