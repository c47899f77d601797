#include "tools/hex-tourney/human_player.hpp"

#include <ostream>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/game/draw/diagram.hpp"

namespace hexarena {
namespace {

std::string prompt_for(const Turn& turn, Seconds waited) {
    const Game& game = turn.game;
    const bool black = game.colour_to_move() == Colour::black;
    std::string text = black ? "Black (X" : "White (O";
    if (!game.rules().variant.free_sides) {
        text += black ? ", top to bottom" : ", left to right";
    }
    if (turn.clock.control().is_limited()) {
        text += fmt::format(", {:.0f} s left", (turn.clock.allowance() - waited).count());
    }
    const bool for_opponent = game.seat_to_move() != seat_of(game.colour_to_move());
    return fmt::format("{}){}: a cell{} or resign? ", text,
                       for_opponent ? ", placed by you for your opponent" : "",
                       game.can_swap() ? ", swap" : "");
}

} // namespace

void HumanPlayer::prepare(const Rules& rules, const TimeControl& control) {
    moves_shown_ = 0;
    screen_ << fmt::format("\nA new game on {}, swap {}, clock {}. {}\n", to_string(rules.size),
                           rules.allows_swap() ? "on" : "off", to_string(control),
                           to_string(rules.variant));
}

void HumanPlayer::show(const Game& game) {
    moves_shown_ = game.moves().size();
    screen_ << '\n' << to_terminal(diagram_of(game), colour_);
    if (!game.moves().empty()) {
        screen_ << "Last move: " << to_string(game.moves().back()) << '\n';
    }
}

void HumanPlayer::see_end(const Game& game) {
    if (game.moves().size() != moves_shown_) {
        show(game);
    }
}

Choice HumanPlayer::choose(const Turn& turn) {
    const Game& game = turn.game;
    show(game);
    turn.start_clock();
    Deadline deadline(turn.limit);
    while (true) {
        screen_ << prompt_for(turn, deadline.elapsed()) << std::flush;
        const auto line = read_line(input_, deadline, cancellation_);
        if (!line) {
            throw PlayerFault(Reason::time, "did not move in time");
        }
        if (equals_ignoring_case(trim(*line), "resign")) {
            return {std::nullopt, deadline.elapsed()};
        }
        const auto move = parse_move(trim(*line));
        if (!move || move->is_pass()) {
            screen_ << "A cell is a letter and a number, as in c2.\n";
        } else if (const auto violation = game.check(*move)) {
            screen_ << to_string(*move) << ' ' << describe(*violation) << ".\n";
        } else {
            return {move, deadline.elapsed()};
        }
    }
}

std::optional<std::string> read_line(int descriptor, Deadline& deadline,
                                     const Cancellation& cancellation) {
    std::array<pollfd, 2> watched{
        {{descriptor, POLLIN, 0}, {cancellation.descriptor(), POLLIN, 0}}};
    std::string line;
    while (deadline.wait(watched)) {
        if (watched[1].revents != 0) {
            throw Cancelled();
        }
        char byte = '\n';
        if (::read(descriptor, &byte, 1) != 1 && line.empty()) {
            throw Error("the input has ended");
        }
        if (byte == '\n') {
            return line;
        }
        line += byte;
    }
    return std::nullopt;
}

} // namespace hexarena
