#include <optional>
#include <span>

#include <fmt/format.h>

#include "lib/base/process/private_network.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/manchester/manchester.hpp"
#include "lib/engines/manchester/tcp_connection.hpp"

namespace hexarena {
namespace {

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
        std::vector<std::string> lines =
            moves_known() == 0 ? first_lines(turn.game) : unheard_lines(turn.game);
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
extern const Protocol manchester_tcp_protocol{"manchester-tcp", manchester_abilities,
                                              start_as<ManchesterTcpAgent>};

} // namespace hexarena
