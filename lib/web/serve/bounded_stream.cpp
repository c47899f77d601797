#include "lib/web/serve/bounded_stream.hpp"

#include <algorithm>
#include <array>
#include <poll.h>
#include <sys/socket.h>

#include <fmt/format.h>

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
        if (request_.size() >= longest_request) {
            refuse("431 Request Header Fields Too Large", "A request may have at most 16 KB.");
            return -1;
        }
        if (!wait_for(POLLIN, request_deadline_)) {
            // A browser opens spare connections, on which it expects nothing.
            if (!request_.empty()) {
                refuse("408 Request Timeout", "A request must arrive within 5 seconds.");
            }
            return -1;
        }
        std::array<char, 4096> part{};
        const ssize_t count = ::recv(socket_, part.data(), part.size(), MSG_DONTWAIT);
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
    return !has_refused_ &&
                   wait_for(POLLOUT, std::min(reply_deadline_, Clock::now() + longest_stall))
               ? ::send(socket_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL)
               : -1;
}

void BoundedStream::refuse(std::string_view status, std::string_view text) {
    const std::string reply = fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Type: "
                                          "text/plain\r\nContent-Length: {}\r\n\r\n{}\n",
                                          status, text.size() + 1, text);
    write(reply.data(), reply.size());
    has_refused_ = true;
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
