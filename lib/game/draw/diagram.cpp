#include "lib/game/draw/diagram.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

void swap_pieces(Diagram& diagram, int number) {
    diagram.board = diagram.board.swapped();
    diagram.move_numbers.clear();
    if (diagram.last_move) {
        diagram.last_move = reflected(*diagram.last_move);
        diagram.move_numbers[*diagram.last_move] = number;
    }
}

std::string painted(const std::string& text, Colour side, bool colour, bool inverse = false) {
    if (!colour) {
        return text;
    }
    return fmt::format("\x1b[1;{}{}m{}\x1b[0m", inverse ? "7;" : "",
                       side == Colour::black ? 31 : 34, text);
}

std::string cell_text(const Diagram& diagram, Cell cell, bool in_chain, bool colour) {
    const auto stone = diagram.board.at(cell);
    if (!stone) {
        const auto mark = diagram.marks.find(cell);
        const bool labelled = mark != diagram.marks.end() && !mark->second.label.empty();
        return fmt::format("{:^3.3}", labelled ? printable(mark->second.label) : ".");
    }
    const char* frame = cell == diagram.last_move ? "()" : in_chain ? "[]" : "  ";
    return painted({frame[0], *stone == Colour::black ? 'X' : 'O', frame[1]}, *stone, colour,
                   in_chain);
}

} // namespace

Diagram diagram_of(const Game& game) {
    return diagram_of(GameRecord{.rules = game.rules(), .moves = game.moves()});
}

Diagram diagram_of(const GameRecord& record, std::size_t move_count) {
    Diagram diagram{.board = Board(record.rules.size, record.rules.variant.free_sides)};
    Board& board = diagram.board;
    const Setup setup = record.setup.value_or(Setup{});
    for (const Colour colour : both_colours) {
        for (const Cell cell : setup.stones[colour]) {
            board.place(cell, colour);
        }
    }
    Colour turn = setup.to_move;
    for (std::size_t index = 0; index < std::min(move_count, record.moves.size()); ++index) {
        const Move move = record.moves[index];
        const int number = static_cast<int>(index) + 1;
        if (move.is_swap() && number == 2) {
            swap_pieces(diagram, number);
        } else if (move.is_stone() && !check_stone(board, move.cell)) {
            board.place(move.cell, turn);
            diagram.last_move = move.cell;
            diagram.move_numbers[move.cell] = number;
        } else {
            diagram.last_move.reset();
        }
        turn = other(turn);
    }
    return diagram;
}

Diagram figure_of(const GameRecord& record, std::size_t first, std::size_t last) {
    Diagram diagram = diagram_of(record, last);
    std::erase_if(diagram.move_numbers,
                  [&](const auto& stone) { return std::cmp_less(stone.second, first); });
    diagram.caption =
        first == last ? fmt::format("Move {}", first) : fmt::format("Moves {} to {}", first, last);
    std::vector<std::string> passes;
    for (std::size_t number = first; number <= std::min(last, record.moves.size()); ++number) {
        if (record.moves[number - 1].is_swap() && number == 2) {
            diagram.caption += fmt::format("; 2 swaps 1 at {}", to_string(record.moves.front()));
        } else if (record.moves[number - 1].is_pass()) {
            passes.push_back(std::to_string(number));
        }
    }
    diagram.caption += passes.empty() ? "" : "; passes: " + some_of(passes);
    return diagram;
}

std::string to_terminal(const Diagram& diagram, bool colour) {
    const auto [columns, rows] = diagram.board.size();
    const std::vector<Cell> chain = diagram.board.winning_chain();
    std::string letters;
    for (int x = 0; x < columns; ++x) {
        letters += fmt::format("{:<{}}", column_name(x), x + 1 < columns ? 4 : 1);
    }
    letters = painted(letters, Colour::black, colour) + '\n';
    // Cells are four columns apart, so each row starts half a cell further right.
    std::string text = "  " + letters;
    for (int y = 0; y < rows; ++y) {
        text +=
            std::string(2 * y, ' ') + painted(fmt::format("{:>2}", y + 1), Colour::white, colour);
        for (int x = 0; x < columns; ++x) {
            const bool in_chain = std::ranges::find(chain, Cell{x, y}) != chain.end();
            text += ' ' + cell_text(diagram, {x, y}, in_chain, colour);
        }
        text += ' ' + painted(std::to_string(y + 1), Colour::white, colour) + '\n';
    }
    return text + std::string(2 * rows + 4, ' ') + letters;
}

} // namespace hexarena
