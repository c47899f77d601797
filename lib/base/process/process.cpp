#include "lib/base/process/process.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/process/bubblewrap.hpp"

namespace hexarena {
namespace {

/// Why no sandbox can be made, or an empty text if one can.
std::string try_sandbox() {
    try {
        const Launch trial{.arguments = {"/bin/sh", "-c", ":"}, .folder = "/"};
        const Completion done = run_to_end({bubblewrap_command(trial)}, Seconds(60));
        return done.succeeded ? ""
                              : fmt::format("bwrap {}: {}", done.ending, trim(done.error_tail));
    } catch (const Error& error) {
        return error.what();
    }
}

/// Tries the sandbox first, since its failure to start would look like the program's own.
const Launch& with_sandbox_tried(const Launch& launch) {
    if (launch.confinement.sandbox) {
        require_working_sandbox();
    }
    return launch; // NOLINT(bugprone-return-const-ref-from-parameter)
}

} // namespace

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw_system_error("cannot make a pipe");
    }
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
}

TailReader::TailReader(Descriptor pipe) : pipe_(std::move(pipe)) {
    ::fcntl(pipe_.get(), F_SETFL, O_NONBLOCK);
    thread_ = std::jthread([this] { drain(); });
}

TailReader::~TailReader() {
    stop_.trigger();
}

std::string TailReader::tail() {
    read_some();
    const std::scoped_lock lock(mutex_);
    return tail_;
}

void TailReader::clear() {
    read_some();
    const std::scoped_lock lock(mutex_);
    tail_.clear();
}

void TailReader::drain() {
    std::array<pollfd, 2> watched{{{pipe_.get(), POLLIN, 0}, {stop_.descriptor(), POLLIN, 0}}};
    while (watched[1].revents == 0 && read_some()) {
        ::poll(watched.data(), watched.size(), -1);
    }
}

bool TailReader::read_some() {
    constexpr std::size_t pipe_capacity = 65536;
    std::array<char, pipe_capacity> block;
    const std::scoped_lock lock(mutex_);
    const ssize_t count = ::read(pipe_.get(), block.data(), block.size());
    if (count <= 0) {
        return count < 0 && (errno == EAGAIN || errno == EINTR);
    }
    tail_.append(block.data(), count);
    if (tail_.size() > kept) {
        tail_.erase(0, tail_.size() - kept);
    }
    return true;
}

bool BriefWait::wait_for_input(int descriptor) {
    constexpr std::chrono::microseconds longest_wait{20};
    constexpr int highest_penalty = 256;
    if (turns_to_skip_ > 0) {
        --turns_to_skip_;
        return false;
    }
    pollfd watched{descriptor, POLLIN, 0};
    for (const auto end = std::chrono::steady_clock::now() + longest_wait;
         std::chrono::steady_clock::now() < end;) {
        if (::poll(&watched, 1, 0) > 0) {
            penalty_ /= 2;
            return true;
        }
    }
    turns_to_skip_ = penalty_ = std::min(2 * penalty_ + 1, highest_penalty);
    return false;
}

Process::Process(const Launch& launch, const Cancellation* cancellation, GuardPool* guards)
    : cancellation_(cancellation), errors_(std::move(error_.reader)),
      child_(with_sandbox_tried(launch),
             {input_.reader.get(), (launch.merges_output ? error_ : output_).writer.get(),
              error_.writer.get()},
             guards),
      watch_(child_, launch.confinement), pauses_(launch.confinement.pause),
      is_in_sandbox_(launch.confinement.sandbox) {
    output_.writer.close();
    error_.writer.close();
    ::fcntl(input_.writer.get(), F_SETFL, O_NONBLOCK);
}

bool Process::send(std::string_view bytes, Deadline& deadline) {
    deadline.obey(cancellation_);
    resume();
    while (!bytes.empty() && input_.writer) {
        const ssize_t count = ::write(input_.writer.get(), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno != EAGAIN && errno != EINTR) {
            throw_system_error("cannot write to a process");
        } else if (const Wake wake = wait_for(input_.writer.get(), POLLOUT, deadline);
                   wake != Wake::ready) {
            return wake == Wake::ended;
        }
    }
    return true;
}

std::optional<std::string_view> Process::receive(Deadline& deadline) {
    deadline.obey(cancellation_);
    const bool has_answered = std::exchange(expects_quick_answer_, false) &&
                              brief_wait_.wait_for_input(output_.reader.get());
    const Wake wake = has_answered ? Wake::ready : wait_for(output_.reader.get(), POLLIN, deadline);
    if (wake == Wake::late) {
        return std::nullopt;
    }
    const ssize_t count =
        wake == Wake::ready ? ::read(output_.reader.get(), block_.data(), block_.size()) : 0;
    if (count < 0) {
        throw_system_error("cannot read from a process");
    }
    return std::string_view(block_.data(), count);
}

std::optional<std::string> Process::finish(Seconds grace) {
    wake_processes();
    input_.writer.close();
    Deadline deadline(grace);
    pollfd watched{child_.end_descriptor(), POLLIN, 0};
    if (!child_.ending()) {
        deadline.wait({&watched, 1});
    }
    const auto ending = child_.ending();
    if (!ending) {
        return std::nullopt;
    }
    if (std::string breach = watch_.breach(); !breach.empty()) {
        return breach;
    }
    // bubblewrap reports a signal as a shell does.
    constexpr int signal_base = 128;
    constexpr int last_named_signal = 31;
    const bool passes_on_signal = is_in_sandbox_ && ending->status > signal_base &&
                                  ending->status <= signal_base + last_named_signal;
    if (ending->exited && !passes_on_signal) {
        return fmt::format("exited with status {}", ending->status);
    }
    const int signal = ending->status % signal_base;
    return fmt::format("was killed by signal {} ({})", signal,
                       signal <= last_named_signal ? ::strsignal(signal) : "unnamed");
}

void Process::pause() {
    if ((pauses_ || processors_.begin_idle()) && paused_.empty()) {
        paused_ = child_.stop_processes();
    }
}

void Process::resume() {
    processors_.begin_request();
    wake_processes();
}

void Process::wake_processes() {
    for (const pid_t process : paused_) {
        ::kill(process, SIGCONT);
    }
    paused_.clear();
}

bool Process::succeeded() const {
    const auto ending = child_.ending();
    return ending && ending->exited && ending->status == 0;
}

Process::Wake Process::wait_for(int descriptor, short event, Deadline& deadline) {
    std::array<pollfd, 3> watched{{{descriptor, event, 0},
                                   {child_.end_descriptor(), POLLIN, 0},
                                   {cancellation_ ? cancellation_->descriptor() : -1, POLLIN, 0}}};
    if (!processors_.wait(watched, deadline)) {
        return Wake::late;
    }
    if (watched[2].revents != 0) {
        throw Cancelled();
    }
    // The program may have written more between the checks of the two descriptors.
    const bool ready = watched[0].revents != 0 || ::poll(watched.data(), 1, 0) > 0;
    return ready ? Wake::ready : Wake::ended;
}

bool Process::has_unread_input() const {
    int unread = 0;
    return ::ioctl(input_.reader.get(), FIONREAD, &unread) == 0 && unread > 0;
}

Process::Wake Process::await_reading(Seconds limit) {
    // No event tells that a pipe has become empty, so it is looked at every millisecond.
    const Deadline deadline(limit);
    while (has_unread_input()) {
        Deadline moment(Seconds(0.001));
        const Wake wake = wait_for(output_.reader.get(), POLLIN, moment);
        if (wake != Wake::late || deadline.elapsed() > limit) {
            return wake;
        }
    }
    return Wake::ready;
}

void require_working_sandbox() {
    static const std::string obstacle = try_sandbox();
    if (!obstacle.empty()) {
        throw Error(
            fmt::format("\"sandbox\" cannot work on this machine: {}\n{}\nOnly for code that you "
                        "trust, \"sandbox\": false does without it.",
                        obstacle, sandbox_remedy(obstacle)));
    }
}

Completion run_to_end(const Launch& launch, Seconds limit, const Cancellation* cancellation) {
    Process process(launch, cancellation);
    Deadline deadline(limit);
    Completion completion;
    process.finish(Seconds(0));
    for (auto bytes = process.receive(deadline); bytes && !bytes->empty();
         bytes = process.receive(deadline)) {
        completion.output += *bytes;
    }
    completion.ending = process.finish(limit - deadline.elapsed())
                            .value_or(fmt::format("did not end within {:g} s", limit.count()));
    completion.succeeded = process.succeeded();
    completion.error_tail = process.error_tail();
    return completion;
}

} // namespace hexarena
