#include "lib/game/draw/terminal_board.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"

namespace hexarena {
namespace {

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
