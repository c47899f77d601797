#include "formats/games/move_lists/move_list.hpp"

#include <algorithm>

#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/move_lists/listed_game.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/unsized_games.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {
namespace {

Likeness likeness_to_lines(const TextSample& sample) {
    const auto is_text = [](std::string_view line) {
        return !line.empty() && !line.starts_with('#') && !line.starts_with('[');
    };
    const auto other_lines = std::ranges::count_if(sample.lines, is_text) - sample.move_lines;
    // A title or a signature may surround a list, but prose that mentions a cell is not a list.
    const bool is_list = sample.move_lines > 0 && other_lines <= 2 * sample.move_lines + 3;
    return !sample.has_json && (is_list || std::ranges::any_of(sample.lines, has_board_url))
               ? Likeness::by_words
               : Likeness::none;
}

/// A quick test that spares nearly every game `is_swap_read_back`. A reader takes a bare `swap` for
/// a piece swap if the game is then legal, and no connection arises with a side swap.
bool is_plainly_piece_swap(const GameRecord& record) {
    const std::span<const Move> moves = record.moves;
    if (!record.rules.size.is_valid() || moves.size() < 2 || !moves[0].is_stone() ||
        !record.rules.size.contains(moves[0].cell) || !moves[1].is_swap()) {
        return false;
    }
    Board pieces(reflected(record.rules.size));
    pieces.place(reflected(moves[0].cell), Colour::white);
    Board sides = pieces;
    for (Colour colour = Colour::white; const Move move : moves.subspan(2)) {
        colour = other(colour);
        if (pieces.winner() || !move.is_stone() || check_stone(pieces, move.cell)) {
            return false;
        }
        pieces.place(move.cell, colour);
        if (!check_stone(sides, reflected(move.cell))) {
            sides.place(reflected(move.cell), colour);
        }
    }
    return !sides.winner();
}

/// Whether a reader would take the bare `swap` in a game's list for the piece swap that it is.
bool is_swap_read_back(std::string_view list, const GameRecord& record) {
    ListedGame listed;
    listed.append(parse_list_line(list, 1));
    ParsedGame copy;
    replay_listed_game(listed, std::nullopt, copy);
    return copy.record.moves == record.moves && !copy.findings.has(checks::unclear_swap);
}

/// The moves on one line, after the board size unless a reader would take 11x11 anyway. Throws
/// `Error` for a set-up position. A swap is `swap`, or `swap-pieces` where a reader would infer a
/// swap of sides.
std::string move_list_text(const GameRecord& record, bool must_name_board) {
    if (record.setup) {
        throw Error("a move list cannot hold a set-up position");
    }
    const bool names_board = must_name_board || record.rules.size != BoardSize{} ||
                             record.moves.empty() || suggests_smaller_board(record.moves);
    std::string list(
        trim((names_board ? to_string(record.rules.size) + ' ' : "") + to_string(record.moves)));
    if (const std::size_t swap = list.find("swap");
        swap != list.npos && !is_plainly_piece_swap(record) && !is_swap_read_back(list, record)) {
        list.replace(swap, 4, "swap-pieces");
    }
    return list;
}

} // namespace

bool is_move_line(std::string_view line) {
    const ListLine parsed = parse_list_line(line);
    return parsed.kind == ListLine::Kind::moves || parsed.kind == ListLine::Kind::size ||
           (parsed.kind == ListLine::Kind::doubtful && parsed.first_number() &&
            parsed.moves.front().kind != ListedMove::Kind::mistake);
}

bool is_from_line(const ParsedGame& game) {
    return game.tree == nullptr && !game.text.starts_with('{');
}

constinit const GameFormat move_list_format{
    .name = "moves",
    .title = "a move list",
    .recognise = likeness_to_lines,
    .read_games = read_game_lines,
    .write =
        [](const ParsedGame& game, const WriteOptions& options) {
            return move_list_text(game.record, options.follows_empty_game) + '\n';
        },
    .is_source_of = is_from_line,
    .parts = record_part::moves,
};

} // namespace hexarena
