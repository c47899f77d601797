#include "tools/hex-tourney/human_player.hpp"

#include <ostream>
#include <termios.h>
#include <unistd.h>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/draw/diagram.hpp"

namespace hexarena {

void HumanPlayer::prepare(const Rules& rules, const TimeControl& control) {
    moves_shown_ = 0;
    const std::string variant = to_string(rules.variant);
    terms_ = fmt::format("{}, swap {}, clock {}{}{}", to_string(rules.size),
                         rules.allows_swap() ? "on" : "off", to_string(control),
                         variant.empty() ? "" : ", ", variant);
}

void HumanPlayer::introduce(const GameHeading& heading) {
    heading_ = heading;
    for (std::string& name : heading_.names.values) {
        name = printable(name);
    }
    console_.screen << fmt::format(
        "\nGame {}: {} (Black) - {} (White), on {}{}.\n", heading.number,
        heading_.names[Seat::first], heading_.names[Seat::second], terms_,
        heading.moves == 0
            ? ""
            : ", after " + counted(static_cast<std::int64_t>(heading.moves), "move"));
    if (console_.is_typed) {
        // A key that was pressed once too often in the last game must not start this one.
        ::tcflush(console_.input, TCIFLUSH);
        Deadline no_hurry(forever);
        ask("Press Enter to start the clocks. ", no_hurry);
    }
}

void HumanPlayer::show(const Game& game) {
    moves_shown_ = game.moves().size();
    console_.screen << '\n' << to_terminal(diagram_of(game), console_.has_colour);
    if (!game.moves().empty()) {
        console_.screen << "Last move: " << to_string(game.moves().back()) << '\n';
    }
}

void HumanPlayer::see_end(const Game& game) {
    if (game.moves().size() != moves_shown_) {
        show(game);
    }
}

Choice HumanPlayer::choose(const Turn& turn) {
    show(turn.game);
    turn.start_clock();
    Deadline deadline(turn.limit);
    std::optional<Choice> choice;
    while (!choice || console_.is_typed) {
        const std::string answer =
            ask(choice ? fmt::format("Press Enter to {}, or type another move or undo: ",
                                     choice->move ? "play " + to_string(*choice->move) : "resign")
                       : prompt_for(turn, deadline),
                deadline);
        if (choice && is_one_of(answer, {"", "y", "yes"})) {
            break;
        }
        const bool takes_back = choice && is_one_of(answer, {"undo", "n", "no"});
        choice = takes_back ? std::nullopt : understand(answer, turn.game);
        if (takes_back) {
            show(turn.game);
        } else if (choice && choice->move && console_.is_typed) {
            Game ahead = turn.game;
            ahead.play(*choice->move);
            console_.screen << '\n' << to_terminal(diagram_of(ahead), console_.has_colour);
        }
    }
    return {choice->move, deadline.elapsed()};
}

/// Returns the answer in lower case. Throws `PlayerFault` once the deadline has passed.
std::string HumanPlayer::ask(const std::string& prompt, Deadline& deadline) {
    console_.screen << prompt << std::flush;
    const auto line = read_line(console_.input, deadline, cancellation_);
    if (!line) {
        throw PlayerFault(Reason::time, "did not move in time");
    }
    return to_lower(trim(*line));
}

/// Explains an answer that is no legal move, and then returns nothing.
std::optional<Choice> HumanPlayer::understand(std::string_view answer, const Game& game) {
    if (answer == "resign") {
        return Choice();
    }
    const auto move = parse_move(answer);
    if (answer == "undo") {
        console_.screen << fmt::format("The director can take back moves that have been played: "
                                       "hex-tourney replay DB {} --from-move N. This is move {}.\n",
                                       heading_.number, game.moves().size() + 1);
    } else if (!move || move->is_pass()) {
        console_.screen << "A cell is a letter and a number, as in c2.\n";
    } else if (const auto violation = game.check(*move)) {
        console_.screen << to_string(*move) << ' ' << describe(*violation) << ".\n";
    } else {
        return Choice{move};
    }
    return std::nullopt;
}

std::string HumanPlayer::prompt_for(const Turn& turn, const Deadline& deadline) const {
    const Game& game = turn.game;
    const bool black = game.colour_to_move() == Colour::black;
    std::string text =
        fmt::format("Game {}, move {}, {} as {}", heading_.number, game.moves().size() + 1,
                    heading_.names[game.seat_to_move()], black ? "Black (X" : "White (O");
    if (!game.rules().variant.free_sides) {
        text += black ? ", top to bottom" : ", left to right";
    }
    if (turn.clock.control().is_limited()) {
        const Seconds corrected = deadline.limit() - turn.limit;
        text += fmt::format(", {:.0f} s left",
                            (turn.clock.allowance() + corrected - deadline.elapsed()).count());
    }
    const bool for_opponent = game.seat_to_move() != seat_of(game.colour_to_move());
    return fmt::format("{}){}: a cell{} or resign? ", text,
                       for_opponent ? ", placed by you for your opponent" : "",
                       game.can_swap() ? ", swap" : "");
}

std::optional<std::string> read_line(int descriptor, Deadline& deadline,
                                     const Cancellation& cancellation) {
    std::array<pollfd, 2> watched{
        {{descriptor, POLLIN, 0}, {cancellation.descriptor(), POLLIN, 0}}};
    std::string line;
    deadline.obey(&cancellation);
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
