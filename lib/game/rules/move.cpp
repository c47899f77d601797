#include "lib/game/rules/move.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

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
    append_moves(text, moves, " ");
    return text;
}

// A string for each move would take most of the time of a conversion.
void append_moves(std::string& text, std::span<const Move> moves, std::string_view separator) {
    constexpr int alphabet = 26;
    constexpr std::size_t longest_name = 18; // Whatever the coordinates.
    const std::size_t start = text.size();
    text.resize(start + moves.size() * (longest_name + separator.size()));
    char* out = text.data() + start;
    for (const Move& move : moves) {
        if (&move != moves.data()) {
            for (const char c : separator) {
                *out++ = c;
            }
        }
        if (move.is_stone() && move.cell.x >= 0 && move.cell.x < alphabet) {
            *out = static_cast<char>('a' + move.cell.x);
            out = std::to_chars(out + 1, out + longest_name, move.cell.y + 1).ptr;
        } else {
            const std::string name = to_string(move);
            out += name.copy(out, longest_name);
        }
    }
    text.resize(out - text.data());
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
