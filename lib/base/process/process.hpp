#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "lib/base/os/deadline.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/base/process/guard.hpp"
#include "lib/base/process/resource_watch.hpp"

namespace hexarena {

/// Both ends of a new pipe, which children inherit only when they are handed one.
struct Pipe {
    Pipe();

    Descriptor reader;
    Descriptor writer;
};

/// Drains a pipe at all times, so that its writer never blocks, and keeps the last few kilobytes.
class TailReader {
public:
    static constexpr std::size_t kept = 4096;

    explicit TailReader(Descriptor pipe);
    ~TailReader();

    /// Includes everything that was written before the call.
    std::string tail();

    /// Drops everything that was written before the call.
    void clear();

private:
    void drain();
    bool read_some();

    Descriptor pipe_;
    Cancellation stop_;
    std::mutex mutex_;
    std::string tail_;
    std::jthread thread_;
};

/// A conversation in bytes with another program, in which every wait has a deadline.
class Channel {
public:
    virtual ~Channel() = default;

    /// False if the deadline passed first. Bytes sent to a program that has ended are dropped.
    virtual bool send(std::string_view bytes, Deadline& deadline) = 0;

    /// Some bytes, valid until the next call; none at the end of the program's output; nothing if
    /// the deadline passed first.
    virtual std::optional<std::string_view> receive(Deadline& deadline) = 0;

    /// Closes the program's input, and waits at most `grace` for it to end. Says how it ended, as
    /// in "exited with status 3", if it has.
    virtual std::optional<std::string> finish(Seconds grace) = 0;

    /// The end of what the program has written to its standard error.
    virtual std::string error_tail() = 0;

    /// Leaves what it has written there so far out of later tails.
    virtual void forget_errors() {}

    /// Stops the program until the next `send` or `finish`, if its launch asks for that, or if it
    /// computes out of turn while processors are short.
    virtual void pause() {}

    /// Says that the next `receive` is likely to need only microseconds, and that no clock runs.
    virtual void expect_quick_answer() {}

    /// What it has used since its start.
    virtual ResourceUse usage() { return {}; }

    /// See `ProcessorWatch`.
    virtual double processors_wanted() const { return 0; }
};

/// Waits a few microseconds for a descriptor without sleeping, since being woken takes longer than
/// a program needs to acknowledge a command. It all but stops trying while that is in vain, as it
/// is with a slow program, or one that has to share our processor.
class BriefWait {
public:
    /// Returns whether the descriptor can be read.
    bool wait_for_input(int descriptor);

private:
    int turns_to_skip_ = 0;
    int penalty_ = 0; ///< The turns that the last miss cost. Misses raise it, and hits lower it.
};

/// A running program, which is killed with all its descendants when this object goes.
class Process final : public Channel {
public:
    /// How many descriptors one holds at most.
    static constexpr int descriptors = 10;

    /// Throws `UnrunnableProgram`, or `Error` if the machine is at fault. Once `cancellation` is
    /// triggered, `send` and `receive` throw `Cancelled`.
    /// `guards` is as for `GuardedChild`.
    explicit Process(const Launch& launch, const Cancellation* cancellation = nullptr,
                     GuardPool* guards = nullptr);

    bool send(std::string_view bytes, Deadline& deadline) override;
    std::optional<std::string_view> receive(Deadline& deadline) override;
    std::optional<std::string> finish(Seconds grace) override;
    std::string error_tail() override { return errors_.tail(); }

    void forget_errors() override { errors_.clear(); }
    void pause() override;
    void expect_quick_answer() override { expects_quick_answer_ = true; }
    ResourceUse usage() override { return watch_.usage(); }
    double processors_wanted() const override { return processors_.processors_wanted(); }

    /// Lets it run again after `pause`, for a new request.
    void resume();

    /// Whether it has exited with status 0.
    bool succeeded() const;

    const GuardedChild& child() const { return child_; }

    enum class Wake { ready, ended, late };

    /// Waits for an event on any descriptor, for as long as the program runs.
    Wake wait_for(int descriptor, short event, Deadline& deadline);

    bool has_unread_input() const;

    /// What the deadlines of `send` and `receive` obey. It may be null.
    const Cancellation* cancellation() const { return cancellation_; }

    /// Waits until the program has read all that was sent to it, or its output can be read.
    Wake await_reading(Seconds limit);

private:
    void wake_processes();

    const Cancellation* cancellation_;
    Pipe input_; ///< We keep both ends, so that writing to a dead program raises no SIGPIPE.
    Pipe output_;
    Pipe error_;
    TailReader errors_;
    GuardedChild child_;
    ResourceWatch watch_;
    ProcessorWatch processors_{child_};
    bool pauses_;
    bool is_in_sandbox_;
    bool expects_quick_answer_ = false;
    BriefWait brief_wait_;
    std::vector<pid_t> paused_;
    std::array<char, 16384> block_;
};

/// What a program did that was run to its end.
struct Completion {
    bool succeeded = false;
    std::string ending; ///< As in "exited with status 3".
    std::string output;
    std::string error_tail;
};

/// Throws `Error`, with the cause, unless a sandbox can be made on this machine. It is tried only
/// once, and `Process` calls this before it starts a program in one.
void require_working_sandbox();

/// Runs a program with no input. It is killed if it takes longer than `limit`.
Completion run_to_end(const Launch& launch, Seconds limit,
                      const Cancellation* cancellation = nullptr);

} // namespace hexarena
