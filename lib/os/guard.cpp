#include "lib/os/guard.hpp"

#include <csignal>
#include <unistd.h>

#include "lib/os/host.hpp"
#include "lib/os/pipe.hpp"

namespace hexarena {
namespace {

// A shell, and not a fork of ourselves, so that killing the manager by name spares the guard.
constexpr const char* guard_script = R"(trap '' HUP INT TERM
read -r group && { read -r _; kill -KILL "-$group"; }
for file in $(grep -lsxzF "$1" /proc/[0-9]*/environ); do
    file=${file#/proc/}; kill -KILL "${file%/*}"
done)";

} // namespace

GuardedChild::GuardedChild(Launch launch, ChildStreams streams) {
    const std::string mark = unique_name();
    launch.environment["HEXARENA_GUARD"] = mark;
    Pipe pipe;
    guard_ = spawn({.arguments = {"/bin/sh", "-c", guard_script, "guard", "HEXARENA_GUARD=" + mark},
                    .environment = {{"HEXARENA_GUARD", ""}, {"PATH", "/usr/bin:/bin"}}},
                   {.input = pipe.reader.get()});
    lifeline_ = std::move(pipe.writer);
    try {
        child_ = spawn(launch, streams);
    } catch (...) {
        release_guard();
        throw;
    }
    ::dprintf(lifeline_.get(), "%d\n", child_);
}

GuardedChild::~GuardedChild() {
    ::kill(-child_, SIGKILL);
    ::kill(child_, SIGKILL);
    // The child is reaped last, so that its number cannot be reused while the guard aims at it.
    release_guard();
    reap(child_);
}

void GuardedChild::release_guard() {
    lifeline_.close();
    reap(guard_);
}

} // namespace hexarena
