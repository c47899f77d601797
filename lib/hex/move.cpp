#include "lib/hex/move.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"

namespace hexarena {

std::string to_string(Move move) {
    if (move.is_stone()) {
        return to_string(move.cell);
    }
    return move.is_swap() ? "swap" : "pass";
}

std::optional<Move> parse_move(std::string_view text) {
    if (const auto cell = parse_cell(text)) {
        return Move::stone(*cell);
    }
    if (equals_ignoring_case(text, "swap")) {
        return Move::swap();
    }
    if (equals_ignoring_case(text, "pass")) {
        return Move::pass();
    }
    return std::nullopt;
}

std::string to_string(std::span<const Move> moves) {
    std::string text;
    for (const Move move : moves) {
        if (!text.empty()) {
            text += ' ';
        }
        text += to_string(move);
    }
    return text;
}

std::vector<Move> parse_moves(std::string_view text) {
    std::vector<Move> moves;
    for (const std::string_view word : split_words(text)) {
        const auto move = parse_move(word);
        if (!move) {
            throw Error(fmt::format("move {}, \"{}\", is not a cell, \"swap\" or \"pass\"",
                                    moves.size() + 1, word));
        }
        moves.push_back(*move);
    }
    return moves;
}

std::vector<Move> rotated(std::span<const Move> moves, BoardSize size) {
    std::vector<Move> turned(moves.begin(), moves.end());
    for (Move& move : turned) {
        if (move.is_swap()) {
            size = reflected(size);
        } else if (move.is_stone()) {
            move.cell = rotated(move.cell, size);
        }
    }
    return turned;
}

std::vector<Move> canonical_rotation(std::span<const Move> moves, BoardSize size) {
    std::vector<Move> turned = rotated(moves, size);
    if (std::ranges::lexicographical_compare(moves, turned)) {
        std::ranges::copy(moves, turned.begin());
    }
    return turned;
}

} // namespace hexarena
