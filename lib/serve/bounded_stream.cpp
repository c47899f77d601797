#include "lib/serve/bounded_stream.hpp"

#include <algorithm>
#include <array>
#include <poll.h>
#include <sys/socket.h>

namespace hexarena {
namespace {

constexpr std::size_t longest_request = 16384;
constexpr std::chrono::seconds longest_stall{10};

} // namespace

bool BoundedStream::wait_for(short event, Clock::time_point deadline) const {
    pollfd connection{socket_, event, 0};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    return left > 0 && ::poll(&connection, 1, static_cast<int>(left)) > 0;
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
    return wait_for(POLLOUT, std::min(reply_deadline_, Clock::now() + longest_stall))
               ? ::send(socket_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL)
               : -1;
}

void BoundedStream::finish() {
    ::shutdown(socket_, SHUT_WR);
    const auto linger = Clock::now() + std::chrono::seconds(1);
    std::array<char, 4096> rest{};
    for (int part = 0; part < 64 && wait_for(POLLIN, linger); ++part) {
        if (::recv(socket_, rest.data(), rest.size(), MSG_DONTWAIT) <= 0) {
            return;
        }
    }
}

} // namespace hexarena
