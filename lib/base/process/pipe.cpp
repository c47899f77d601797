#include "lib/base/process/pipe.hpp"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace hexarena {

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

} // namespace hexarena
