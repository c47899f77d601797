#include "lib/base/process/guard.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <unistd.h>

#include "lib/base/process/bubblewrap.hpp"
#include "lib/base/process/process_tree.hpp"

namespace hexarena {

std::unique_ptr<GuardProcess> GuardPool::take(const Launch& launch,
                                              const PreparedLaunch& prepared) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(
        idle_, [&](const auto& guard) { return guard->can_serve(launch, prepared); });
    if (found == idle_.end()) {
        return nullptr;
    }
    std::unique_ptr<GuardProcess> guard = std::move(*found);
    idle_.erase(found);
    return guard;
}

void GuardPool::put_back(std::unique_ptr<GuardProcess> guard) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(guard));
}

GuardedChild::GuardedChild(const Launch& launch, ChildStreams streams, GuardPool* guards)
    : guards_(guards) {
    const PreparedLaunch prepared(launch);
    guard_ = guards != nullptr ? guards->take(launch, prepared) : nullptr;
    auto report = guard_ ? guard_->start(prepared, streams, listener_) : std::nullopt;
    if (!report) {
        guard_ = std::make_unique<GuardProcess>(launch, prepared);
        report = guard_->start(prepared, streams, listener_);
    }
    report_ = report.value_or(StartReport{.error = EAGAIN});
    if (report_.lacks_network) {
        throw NoPrivateNetwork("cannot make a private network: " +
                               std::generic_category().message(report_.error));
    }
    if (report_.error != 0) {
        prepared.throw_error(report_.error);
    }
}

GuardedChild::~GuardedChild() {
    ::kill(-report_.child, SIGKILL); // in case the guard and its keeper have been killed
    if (guards_ != nullptr && guard_->clear()) {
        guards_->put_back(std::move(guard_));
    }
}

// The id of a guard that was killed may be another process's by now.
std::vector<pid_t> GuardedChild::processes() const {
    return guard_->is_alive() ? descendants_of(guard_id()) : std::vector<pid_t>();
}

std::vector<pid_t> GuardedChild::stop_processes() const {
    return guard_->is_alive() ? stop_descendants(guard_id()) : std::vector<pid_t>();
}

Seconds GuardedChild::earlier_reaped_time() const {
    return Seconds(static_cast<double>(report_.earlier_ticks) /
                   static_cast<double>(::sysconf(_SC_CLK_TCK)));
}

} // namespace hexarena
