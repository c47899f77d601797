#pragma once

#include <string>
#include <string_view>

#include "lib/base/os/descriptor.hpp"
#include "lib/engines/agent_process.hpp"

namespace hexarena {

/// Listens on a port of the machine's own loopback, waiting while another start holds it. Throws
/// `Error` if it stays taken for `limit`.
Descriptor claim_port(int port, Seconds limit, const Cancellation* cancellation);

/// The connection that an agent makes to us. Its messages are whatever one read gives, so lines to
/// it must not run together either.
class TcpConnection {
public:
    /// Waits for the agent to connect, and then stops listening. Throws `StartFault`. `agent` must
    /// be alive during every call.
    TcpConnection(AgentProcess& agent, const Descriptor& listener, Seconds limit);

    void send(std::string_view line);

    /// Waits until the agent has read all that was sent, or has ended, or `limit` has passed.
    void await_reading(Seconds limit);

    /// The next message that is not blank. Throws `PlayerFault`.
    std::string receive(Deadline& deadline);

private:
    bool has_unread_bytes() const;

    AgentProcess& agent_;
    Descriptor socket_;
    int own_port_ = 0;
    int agents_port_ = 0;
};

} // namespace hexarena
