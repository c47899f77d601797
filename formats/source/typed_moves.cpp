#include "formats/source/typed_moves.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/game/draw/diagram.hpp"

namespace hexarena {
namespace {

std::optional<Violation> check_next_move(const GameRecord& record, Move move) {
    const bool follows_first_stone =
        !record.setup && record.moves.size() == 1 && record.moves.front().is_stone();
    return check_move(
        {record.rules, diagram_of(record).board, colour_to_move(record), follows_first_stone},
        move);
}

} // namespace

std::vector<Move> parse_typed_moves(std::string text, std::string_view complaint) {
    std::ranges::replace(text, ',', ' ');
    try {
        return parse_moves(text);
    } catch (const Error& error) {
        throw UsageError(fmt::format("{}: {}", complaint, error.what()));
    }
}

void append_typed_moves(GameRecord& record, std::string_view text) {
    int number = 0;
    for (const Move move : parse_typed_moves(std::string(text), "--moves")) {
        ++number;
        if (const auto violation = check_next_move(record, move)) {
            throw UsageError(fmt::format("--moves: move {}, {}, {}", number, to_string(move),
                                         describe(*violation)));
        }
        record.moves.push_back(move);
    }
}

Colour colour_to_move(const GameRecord& record) {
    const Colour first = record.setup ? record.setup->to_move : Colour::black;
    return record.moves.size() % 2 == 0 ? first : other(first);
}

} // namespace hexarena
