#include <algorithm>
#include <ostream>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/commands/record/commands.hpp"
#include "lib/game/draw/terminal_board.hpp"
#include "lib/game/rules/board_size.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/terminal/keyboard.hpp"
#include "lib/terminal/standard_output.hpp"
#include "lib/terminal/terminal.hpp"

namespace hexarena {
namespace {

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
std::size_t step_through(const GameRecord& record, std::size_t shown, std::ostream& out) {
    Keyboard keyboard;
    for (Key key = Key::other; key != Key::quit; key = keyboard.read()) {
        shown = after_key(key, shown, record.moves.size());
        write_drawing(out, "\x1b[H\x1b[2J" +
                               position_text(record, shown, wants_colour(Stream::output)) +
                               "Left, Right: one move   Up, Down: ten   Home, End   q: quit");
        out.flush();
    }
    return shown;
}

} // namespace

int show_game(const ShowOptions& options, std::ostream& out) {
    if (options.step && (options.format != OutputFormat::text || !is_interactive(Stream::output))) {
        throw UsageError(
            "--step needs a terminal and the text format; --move N shows one position");
    }
    auto [record, move_count, status] = choose_game(options.choice);
    if (options.step) {
        move_count = step_through(record, options.choice.move.value_or(0), out);
    }
    if (options.format == OutputFormat::json) {
        out << json_text(position_json(record, move_count)) << '\n';
    } else {
        write_drawing(out, position_text(record, move_count, wants_colour(Stream::output)));
    }
    return status;
}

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

} // namespace hexarena
