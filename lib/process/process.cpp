#include "lib/process/process.hpp"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

#include <fmt/format.h>

namespace hexarena {

Process::Process(const Launch& launch, const Cancellation* cancellation)
    : cancellation_(cancellation), errors_(std::move(error_.reader)),
      child_(launch, {input_.reader.get(), output_.writer.get(), error_.writer.get()}) {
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
    pollfd watched{child_.end_descriptor(), POLLIN, 0};
    if (!child_.ending()) {
        deadline.wait({&watched, 1});
    }
    const auto ending = child_.ending();
    if (!ending) {
        return std::nullopt;
    }
    if (ending->exited) {
        return fmt::format("exited with status {}", ending->status);
    }
    constexpr int last_named_signal = 31;
    const char* name =
        ending->status <= last_named_signal ? ::strsignal(ending->status) : "unnamed";
    return fmt::format("was killed by signal {} ({})", ending->status, name);
}

bool Process::succeeded() const {
    const auto ending = child_.ending();
    return ending && ending->exited && ending->status == 0;
}

Process::Wake Process::wait_for(int descriptor, short event, Deadline& deadline) const {
    std::array<pollfd, 3> watched{{{descriptor, event, 0},
                                   {child_.end_descriptor(), POLLIN, 0},
                                   {cancellation_ ? cancellation_->descriptor() : -1, POLLIN, 0}}};
    if (!deadline.wait(watched)) {
        return Wake::late;
    }
    if (watched[2].revents != 0) {
        throw Cancelled();
    }
    // The program may have written more between the checks of the two descriptors.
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
