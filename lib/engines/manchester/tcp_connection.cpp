#include "lib/engines/manchester/tcp_connection.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/private_network.hpp"

namespace hexarena {
namespace {

/// The port of one end of a socket: `name_of_end` is `getsockname` or `getpeername`.
template <typename Query>
int port_of(const Descriptor& socket, Query name_of_end) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    name_of_end(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

} // namespace

Descriptor claim_port(int port, Seconds limit, const Cancellation* cancellation) {
    for (const Deadline deadline(limit);;) {
        if (Descriptor listener = listen_on_loopback(port)) {
            return listener;
        }
        if (errno != EADDRINUSE || deadline.elapsed() > limit) {
            throw_system_error(fmt::format("cannot listen on 127.0.0.1:{}", port));
        }
        pollfd cancelled{cancellation != nullptr ? cancellation->descriptor() : -1, POLLIN, 0};
        if (Deadline(Seconds(0.01)).wait({&cancelled, 1})) {
            throw Cancelled();
        }
    }
}

TcpConnection::TcpConnection(AgentProcess& agent, const Descriptor& listener, Seconds limit)
    : agent_(agent), own_port_(port_of(listener, ::getsockname)) {
    Deadline deadline(limit);
    const Process::Wake wake = agent.process().wait_for(listener.get(), POLLIN, deadline);
    if (wake == Process::Wake::late) {
        throw StartFault(Reason::time,
                         fmt::format("did not connect to 127.0.0.1:{} within {:.4g} s", own_port_,
                                     limit.count()));
    }
    if (wake == Process::Wake::ended) {
        throw StartFault(Reason::crash, agent.ending() + " before connecting");
    }
    socket_ = Descriptor(::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (!socket_) {
        throw_system_error("cannot accept a connection");
    }
    ::shutdown(listener.get(), SHUT_RDWR); // Not just closed, since a fork may hold a copy.
    const int on = 1;
    ::setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    agents_port_ = port_of(socket_, ::getpeername);
}

void TcpConnection::send(std::string_view line) {
    // An agent that has gone, or has stopped reading, shows that by not answering.
    agent_.note('>', line);
    ::send(socket_.get(), line.data(), line.size(), MSG_NOSIGNAL);
}

void TcpConnection::await_reading(Seconds limit) {
    const Deadline deadline(limit);
    for (Seconds step(0.001); deadline.elapsed() < limit; step = std::min(2 * step, limit / 20)) {
        Deadline moment(step);
        if (agent_.process().wait_for(-1, 0, moment) == Process::Wake::ended ||
            !has_unread_bytes()) {
            return;
        }
    }
}

std::string TcpConnection::receive(Deadline& deadline) {
    while (true) {
        if (agent_.process().wait_for(socket_.get(), POLLIN, deadline) == Process::Wake::late) {
            agent_.fail_as_late(deadline);
        }
        std::array<char, 1024> block;
        const ssize_t count = ::recv(socket_.get(), block.data(), block.size(), 0);
        if (count <= 0) {
            throw PlayerFault(Reason::crash, agent_.process()
                                                     .finish(RunningEngine::grace_to_end)
                                                     .value_or("closed its connection") +
                                                 " before answering");
        }
        if (const std::string_view text = trim({block.data(), block.data() + count});
            !text.empty()) {
            agent_.note('<', text);
            return std::string(text);
        }
    }
}

/// The kernel lists the agent's end of the connection in a line such as
/// "1: 0100007F:A3C2 0100007F:04D2 01 00000000:0000002B ...", which ends here with the bytes that
/// wait to be read. Java's sockets are in the table of IPv6.
bool TcpConnection::has_unread_bytes() const {
    const std::string agents_end = fmt::format(":{:04X}", agents_port_);
    const std::string own_end = fmt::format(":{:04X}", own_port_);
    for (const char* table : {"tcp", "tcp6"}) {
        const auto path =
            fmt::format("/proc/{}/net/{}", agent_.process().child().guard_id(), table);
        const std::string text = std::filesystem::exists(path) ? read_file(path) : "";
        for (const std::string_view line : split(text, '\n')) {
            const auto words = split_words(line);
            if (words.size() > 4 && words[1].ends_with(agents_end) && words[2].ends_with(own_end)) {
                return !words[4].ends_with(":00000000");
            }
        }
    }
    return false;
}

} // namespace hexarena
