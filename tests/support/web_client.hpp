#pragma once

#include <array>
#include <netinet/in.h>
#include <string>
#include <sys/socket.h>

#include "lib/base/core/error.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena::test {

/// One connection to a server of the test's own on 127.0.0.1. It may misbehave in any way.
class WebClient {
public:
    /// Connects to the port of `url`, and sends `request`.
    WebClient(const std::string& url, std::string_view request)
        : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
        const auto port = static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
        // A small buffer, so that a reader who stalls holds up the server's reply.
        const int buffer = 16384;
        ::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVBUF, &buffer, sizeof buffer);
        if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) !=
            0) {
            throw_system_error("cannot connect to " + url);
        }
        send(request);
    }

    /// Returns false if the server has closed the connection.
    bool send(std::string_view bytes) const {
        return ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) >= 0;
    }

    /// All that arrives until the server ends the connection.
    std::string reply() const {
        std::string text;
        std::array<char, 16384> part{};
        for (ssize_t count = 0; (count = ::recv(socket_.get(), part.data(), part.size(), 0)) > 0;) {
            text.append(part.data(), count);
        }
        return text;
    }

private:
    Descriptor socket_;
};

inline std::string get_request(const std::string& path, const std::string& host = "localhost") {
    return "GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n";
}

} // namespace hexarena::test
