#include <algorithm>
#include <array>
#include <cerrno>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <sys/socket.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/bubblewrap.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/agent_process.hpp"
#include "lib/engines/manchester/manchester.hpp"

namespace hexarena {
namespace {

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

/// The port of one end of a socket: `name_of_end` is `getsockname` or `getpeername`.
template <typename Query>
int port_of(const Descriptor& socket, Query name_of_end) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    name_of_end(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

/// Listens on a port of the machine's own loopback, waiting while another start holds it. Throws
/// `Error` if it stays taken for `limit`.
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
    deadline.obey(agent_.process().cancellation());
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

/// The line that announces the last move of a game.
std::string change_line(const Game& game) {
    const SideSwapView view(game);
    const Move last = view.moves.back();
    return fmt::format("CHANGE;{};{};{}\n",
                       last.is_swap() ? "SWAP" : fmt::format("{},{}", last.cell.y, last.cell.x),
                       manchester_board(view.board),
                       game.is_over() ? "END" : std::string(1, manchester_letter(view.to_move)));
}

std::string swap_line(const SideSwapView& view) {
    return fmt::format("CHANGE;SWAP;{};B\n", manchester_board(view.board));
}

class ManchesterTcpAgent final : public Agent {
public:
    using Agent::Agent;

private:
    static constexpr int port = 1234;

    /// How long the next line waits for an agent that does not read, which is off the clock.
    static constexpr Seconds time_to_read{1};

    void get_ready() override {
        connection_.reset();
        Launch launch = next_launch();
        launch.merges_output = true;
        launch.private_port = port;
        try {
            AgentProcess& agent = start_process(launch);
            connection_.emplace(agent, agent.process().child().listener(), spec().start_timeout);
        } catch (const NoPrivateNetwork&) {
            if (launch.confinement.sandbox) {
                throw;
            }
            // Agents then take turns at the machine's own port, each for as long as it starts.
            constexpr int starts_to_wait_for = 4;
            const Descriptor listener =
                claim_port(port, starts_to_wait_for * spec().start_timeout, cancellation());
            launch.private_port = 0;
            connection_.emplace(start_process(launch), listener, spec().start_timeout);
        }
    }

    Choice ask(const Turn& turn) override {
        const SideSwapView view(turn.game);
        // `check` also shows it positions that do not follow from its last move.
        const bool follows_on = turn.game.moves().size() == moves_known() + 1;
        std::vector<std::string> lines = moves_known() == 0 ? first_lines(turn.game)
                                         : follows_on       ? unheard_lines(turn.game)
                                                            : std::vector{change_line(turn.game)};
        const std::string request = std::move(lines.back());
        lines.pop_back();
        for (const std::string& line : lines) {
            connection_->send(line);
            connection_->await_reading(moves_known() == 0 ? spec().start_timeout : time_to_read);
        }
        Deadline deadline = start_clock(turn.limit);
        connection_->send(request);
        std::string answer = connection_->receive(deadline);
        if (answer == "SWAP" && moves_known() == 0 && turn.game.was_swapped()) {
            // It was not told that the swap has been taken. A second swap undoes its own.
            connection_->send(swap_line(view));
            connection_->await_reading(time_to_read);
            connection_->send(swap_line(view));
            answer = connection_->receive(deadline);
        }
        return {answer == "SWAP"
                    ? Move::swap()
                    : view.in_game(stone_named(parse_row_and_column(answer), answer, rules().size)),
                deadline.last_wake()};
    }

    /// Red moves upon `START`. So in a position that the agent did not play up to, which only the
    /// bridge asks for, it starts as Blue and may then be made Red by a swap.
    std::vector<std::string> first_lines(const Game& game) const {
        const SideSwapView view(game);
        const bool opens = game.moves().empty();
        std::vector<std::string> lines{
            fmt::format("START;{};{}\n", rules().size.columns, opens ? 'R' : 'B')};
        if (opens) {
            return lines;
        }
        if (view.to_move == Colour::black) {
            lines.push_back(swap_line(view));
        }
        const bool faces_swap = game.moves().back().is_swap();
        lines.push_back(change_line(faces_swap ? up_to(game, 1) : game));
        return lines;
    }

    /// The agent also hears its own moves.
    std::vector<std::string> unheard_lines(const Game& game) const {
        std::vector<std::string> lines;
        for (std::size_t count = moves_known(); count <= game.moves().size(); ++count) {
            lines.push_back(change_line(up_to(game, count)));
        }
        return lines;
    }

    static Game up_to(const Game& game, std::size_t count) {
        return {game.rules(), std::span(game.moves()).first(count)};
    }

    void tell_end(const Game& game) override {
        // A game that did not end on the board was lost by the player to move, or adjudicated.
        const SideSwapView view(game);
        std::vector<std::string> lines =
            moves_known() > 0 ? unheard_lines(game) : std::vector<std::string>();
        if (!game.is_over() && lines.size() > 1) {
            lines.pop_back(); // It would ask the agent for a move.
        }
        lines.push_back(fmt::format("END;{}\n", manchester_letter(other(view.to_move))));
        for (const std::string& line : lines) {
            connection_->send(line);
            connection_->await_reading(time_to_read / 10);
        }
    }

    std::optional<TcpConnection> connection_;
};

} // namespace

/// A line for every move, on a connection that it makes to port 1234.
extern const Protocol manchester_tcp_protocol{"manchester-tcp",
                                              manchester_abilities,
                                              start_as<ManchesterTcpAgent>,
                                              {"1234&ocket&START&!accept(", manchester_samples}};

} // namespace hexarena
