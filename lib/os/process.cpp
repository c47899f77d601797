#include "lib/os/process.hpp"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/core.h>

namespace hexarena {
namespace {

/// How a child ended, if it has. It is left unreaped.
std::optional<siginfo_t> ending_of(pid_t child) {
    siginfo_t info{};
    if (::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
        return std::nullopt;
    }
    return info;
}

} // namespace

Process::Process(const Launch& launch, const Cancellation* cancellation)
    : cancellation_(cancellation), errors_(std::move(error_.reader)),
      child_(launch, {input_.reader.get(), output_.writer.get(), error_.writer.get()}),
      // Kernels before 5.3 have none; the end of the output and the deadlines then serve.
      ended_(static_cast<int>(::syscall(SYS_pidfd_open, child_.id(), 0))) {
    output_.writer.close();
    error_.writer.close();
    ::fcntl(input_.writer.get(), F_SETFL, O_NONBLOCK);
}

bool Process::send(std::string_view bytes, Deadline& deadline) {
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
    const Wake wake = wait_for(output_.reader.get(), POLLIN, deadline);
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
    input_.writer.close();
    Deadline deadline(grace);
    pollfd watched{ended_.get(), POLLIN, 0};
    if (!ending_of(child_.id())) {
        deadline.wait({&watched, 1});
    }
    const auto ending = ending_of(child_.id());
    if (!ending) {
        return std::nullopt;
    }
    if (ending->si_code == CLD_EXITED) {
        return fmt::format("exited with status {}", ending->si_status);
    }
    const char* name = ::sigdescr_np(ending->si_status);
    return fmt::format("was killed by signal {} ({})", ending->si_status, name ? name : "unnamed");
}

bool Process::succeeded() const {
    const auto ending = ending_of(child_.id());
    return ending && ending->si_code == CLD_EXITED && ending->si_status == 0;
}

Process::Wake Process::wait_for(int descriptor, short event, Deadline& deadline) const {
    std::array<pollfd, 3> watched{{{descriptor, event, 0},
                                   {ended_.get(), POLLIN, 0},
                                   {cancellation_ ? cancellation_->descriptor() : -1, POLLIN, 0}}};
    if (!deadline.wait(watched)) {
        return Wake::late;
    }
    if (watched[2].revents != 0) {
        throw Cancelled();
    }
    // Last words may have been written between the looks at the two descriptors.
    const bool ready = watched[0].revents != 0 || ::poll(watched.data(), 1, 0) > 0;
    return ready ? Wake::ready : Wake::ended;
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
