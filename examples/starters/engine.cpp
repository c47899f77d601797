// A Hex engine to start from. It speaks the four commands of GTP that a tournament needs.
//   c++ -O2 -o engine engine.cpp && hex-tourney check ./engine

#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

/// board[row][column] is 'b', 'w' or '.'. Black joins top and bottom, and White left and right.
using Board = std::vector<std::string>;

/// Plays the empty cell nearest to the middle line between its sides, and returns its name.
std::string choose_move(Board& board, char colour) {
    const int size = static_cast<int>(board.size());
    const auto distance = [&](int cell) {
        return std::abs((colour == 'b' ? cell % size : cell / size) - (size / 2));
    };
    int best = -1;
    for (int cell = 0; cell < size * size; ++cell) {
        if (board[cell / size][cell % size] == '.' &&
            (best < 0 || distance(cell) < distance(best))) {
            best = cell;
        }
    }
    board[best / size][best % size] = colour;
    return static_cast<char>('a' + (best % size)) + std::to_string((best / size) + 1);
}

} // namespace

int main() {
    int size = 11;
    Board board(size, std::string(size, '.'));
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        std::istringstream words(line);
        std::string command;
        std::string reply = "=";
        char colour = 0;
        char letter = 0;
        int number = 0;
        words >> command;
        if (command == "boardsize" && words >> number && number <= 26) {
            size = number;
        } else if (command == "clear_board") {
            board.assign(size, std::string(size, '.'));
        } else if (command == "play" && words >> colour >> letter >> number) {
            board.at(number - 1).at(letter - 'a') = colour;
        } else if (command == "genmove" && words >> colour) {
            reply = "= " + choose_move(board, colour);
        } else {
            reply = "? not understood";
        }
        std::cout << reply << "\n\n" << std::flush;
    }
}
