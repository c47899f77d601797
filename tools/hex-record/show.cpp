#include <algorithm>
#include <array>
#include <cstdint>
#include <fcntl.h>
#include <iostream>
#include <poll.h>
#include <string>
#include <string_view>
#include <termios.h>
#include <tuple>
#include <unistd.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/game/draw/diagram.hpp"
#include "lib/game/rules/cell.hpp"
#include "lib/game/rules/rules.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {
namespace {

struct ShowOptions {
    PositionChoice choice;
    OutputFormat format = OutputFormat::text;
    bool step = false; ///< Go through the game from the keyboard.
};

std::string player_line(const GameRecord& record, Seat seat) {
    const bool first = seat == Seat::first;
    const char* sides = record.rules.variant.free_sides ? "any two opposite sides"
                        : first                         ? "top and bottom"
                                                        : "left and right";
    const std::string& name = record.players[seat];
    return fmt::format("{}, {}{}{}\n", first ? "X Black" : "O White", sides,
                       name.empty() ? "" : ": ", printable(name));
}

std::string details_line(const GameRecord& record) {
    std::string line;
    for (const std::string& detail :
         {record.event, record.round.empty() ? "" : "round " + record.round, record.date,
          record.name, to_string(record.rules.variant)}) {
        if (!detail.empty()) {
            line.append(line.empty() ? "" : ", ").append(printable(detail));
        }
    }
    return line.empty() ? line : line + '\n';
}

std::string result_line(const GameRecord& record) {
    if (!record.result) {
        return "The game is undecided.\n";
    }
    const auto [winner, reason] = *record.result;
    const std::string& name = record.players[winner];
    return fmt::format("{}{} won{}.\n", winner == Seat::first ? "Black" : "White",
                       name.empty() ? "" : " (" + printable(name) + ')',
                       reason == Reason::unknown ? ""
                       : reason == Reason::time  ? " on time"
                                                 : " by " + std::string(name_of(reason)));
}

/// The players, the board after `move_count` moves, the last move and, at the end of the game, the
/// result.
std::string position_text(const GameRecord& record, std::size_t move_count, bool colour) {
    std::string text = details_line(record) + player_line(record, Seat::first) +
                       player_line(record, Seat::second) + '\n' +
                       to_terminal(diagram_of(record, move_count), colour) + '\n';
    if (move_count > 0) {
        text += fmt::format("Move {} of {}: {}\n", move_count, record.moves.size(),
                            to_string(record.moves[move_count - 1]));
    } else {
        const bool white = record.setup && record.setup->to_move == Colour::white;
        text += fmt::format("Move 0 of {}: {} to play\n", record.moves.size(),
                            white ? "White" : "Black");
    }
    return move_count == record.moves.size() ? text + result_line(record) : text;
}

nlohmann::ordered_json position_json(const GameRecord& record, std::size_t move_count) {
    using Json = nlohmann::ordered_json;
    const Diagram diagram = diagram_of(record, move_count);
    const Board& board = diagram.board;
    return {{"game", Json::parse(to_json_line(record, {.metadata = true}))},
            {"move", move_count},
            {"black", names_of(board.cells_of(Colour::black))},
            {"white", names_of(board.cells_of(Colour::white))},
            {"last_move", diagram.last_move ? Json(to_string(*diagram.last_move)) : Json()},
            {"winning_chain", names_of(board.winning_chain())}};
}

/// The meaning of a key. Besides the arrows, `h j k l`, `g G`, `n p`, space and backspace are
/// bound.
enum class Key : std::uint8_t { left, right, up, down, home, end, quit, other };

using KeyBindings = std::array<std::string_view, 7>;

Key key_among(const KeyBindings& bindings, int byte) {
    for (std::size_t key = 0; key < bindings.size(); ++key) {
        if (bindings[key].find(static_cast<char>(byte)) != std::string_view::npos) {
            return static_cast<Key>(key);
        }
    }
    return Key::other;
}

/// Reads single keys from the controlling terminal, without echo and on the alternate screen.
/// Ctrl-C is read as `quit`, so that the terminal's settings are always restored.
class Keyboard {
public:
    /// Throws `Error` if there is no terminal.
    Keyboard() : terminal_(::open("/dev/tty", O_RDWR | O_CLOEXEC)) {
        if (!terminal_ || ::tcgetattr(terminal_.get(), &before_) != 0) {
            throw_system_error("cannot read the keyboard");
        }
        termios raw = before_;
        raw.c_lflag &= ~(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 1;
        raw.c_cc[VTIME] = 0;
        ::tcsetattr(terminal_.get(), TCSANOW, &raw);
        tell_terminal("\x1b[?1049h");
    }

    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;

    ~Keyboard() {
        tell_terminal("\x1b[?1049l");
        ::tcsetattr(terminal_.get(), TCSANOW, &before_);
    }

    /// Waits for a key. Returns `quit` if the terminal has been closed.
    Key read() {
        const int byte = next_byte(-1);
        if (byte == '\x1b') {
            return read_escape_sequence();
        }
        return byte < 0 ? Key::quit
                        : key_among({"hp\b\x7f", "ln \n", "k", "j", "g", "G", "qQ\3\4"}, byte);
    }

private:
    /// Returns -1 if no byte arrives in time. A negative time waits without limit.
    int next_byte(int milliseconds) {
        pollfd wait{.fd = terminal_.get(), .events = POLLIN};
        unsigned char byte = 0;
        return ::poll(&wait, 1, milliseconds) > 0 && ::read(terminal_.get(), &byte, 1) == 1 ? byte
                                                                                            : -1;
    }

    Key read_escape_sequence() {
        constexpr int timeout_ms = 50;
        if (next_byte(timeout_ms) < 0) {
            return Key::quit;
        }
        // Either a final letter, as in ESC [ C, or a number and a tilde, as in ESC [ 4 ~.
        const int first = next_byte(timeout_ms);
        int last = first;
        while (last >= '0' && last <= '?') {
            last = next_byte(timeout_ms);
        }
        return key_among({"D", "C", "A5", "B6", "H17", "F48", ""}, last == '~' ? first : last);
    }

    void tell_terminal(std::string_view control) {
        std::ignore = ::write(terminal_.get(), control.data(), control.size());
    }

    Descriptor terminal_;
    termios before_{};
};

std::size_t after_key(Key key, std::size_t shown, std::size_t last) {
    constexpr std::size_t page = 10;
    switch (key) {
    case Key::right:
        return std::min(shown + 1, last);
    case Key::left:
        return shown - std::min<std::size_t>(shown, 1);
    case Key::down:
        return std::min(shown + page, last);
    case Key::up:
        return shown - std::min(shown, page);
    case Key::home:
        return 0;
    case Key::end:
        return last;
    default:
        return shown;
    }
}

/// Returns the number of moves at which the user left.
std::size_t step_through(const GameRecord& record, std::size_t shown) {
    Keyboard keyboard;
    for (Key key = Key::other; key != Key::quit; key = keyboard.read()) {
        shown = after_key(key, shown, record.moves.size());
        write_drawing("\x1b[H\x1b[2J" + position_text(record, shown, wants_colour(Stream::output)) +
                      "Left, Right: one move   Up, Down: ten   Home, End   q: quit");
        std::cout.flush();
    }
    return shown;
}

int show_game(const ShowOptions& options) {
    if (options.step && (options.format != OutputFormat::text || !is_interactive(Stream::output))) {
        throw UsageError(
            "--step needs a terminal and the text format; --move N shows one position");
    }
    auto [record, move_count, status, annotations, place] = choose_game(options.choice);
    if (options.step) {
        move_count = step_through(record, options.choice.move.value_or(0));
    }
    if (options.format == OutputFormat::json) {
        write_json(position_json(record, move_count));
    } else {
        write_drawing(position_text(record, move_count, wants_colour(Stream::output)));
    }
    return status;
}

} // namespace

ToolCommand show_command() {
    ToolCommand command("show", 30, "Print a position, or step through a game",
                        "hex-record show games.sgf --game 3 --move 12\nhex-record "
                        "show --step 'https://hexworld.org/board/#11,c2:sf6'");
    auto& options = command.runs(show_game);
    add_position_options(command, options.choice);
    command.flag("-i,--step", options.step, "Go through the game with the arrow keys");
    command.format(options.format);
    return command;
}

} // namespace hexarena
