#include "lib/serve/bounded_stream.hpp"

#include <array>
#include <poll.h>
#include <sys/socket.h>

namespace hexarena {
namespace {

constexpr std::size_t longest_request = 16384;
constexpr Seconds longest_stall{10};

} // namespace

bool BoundedStream::wait_for(short event, Deadline& deadline) const {
    std::array<pollfd, 1> connection{{{socket_, event, 0}}};
    return deadline.elapsed() < deadline.limit() && deadline.wait(connection);
}

ssize_t BoundedStream::read(char* bytes, size_t size) {
    if (consumed_ == request_.size()) {
        std::array<char, 4096> part{};
        const ssize_t count =
            request_.size() < longest_request && wait_for(POLLIN, request_deadline_)
                ? ::recv(socket_, part.data(), part.size(), MSG_DONTWAIT)
                : -1;
        if (count <= 0) {
            return count;
        }
        request_.append(part.data(), count);
    }
    const std::size_t count = request_.copy(bytes, size, consumed_);
    consumed_ += count;
    return static_cast<ssize_t>(count);
}

ssize_t BoundedStream::write(const char* bytes, size_t size) {
    Deadline stall(longest_stall);
    return reply_deadline_.elapsed() < reply_deadline_.limit() && wait_for(POLLOUT, stall)
               ? ::send(socket_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL)
               : -1;
}

void BoundedStream::finish() {
    ::shutdown(socket_, SHUT_WR);
    Deadline linger(Seconds(1));
    std::array<char, 4096> rest{};
    for (int part = 0; part < 64 && wait_for(POLLIN, linger); ++part) {
        if (::recv(socket_, rest.data(), rest.size(), MSG_DONTWAIT) <= 0) {
            return;
        }
    }
}

} // namespace hexarena
