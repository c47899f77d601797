#include "formats/games/move_lists/list_layout.hpp"

#include <algorithm>
#include <set>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

/// Whether all rows have one move, or all have two. The last may have fewer, and may end the game.
bool is_table(std::span<const ListLine> rows) {
    const std::size_t width = rows.front().moves.size();
    const std::vector<ListedMove>& last = rows.back().moves;
    return width <= 2 && last.size() - (last.back().ends_game() ? 1 : 0) <= width &&
           std::ranges::all_of(rows.first(rows.size() - 1),
                               [&](const ListLine& row) { return row.moves.size() == width; });
}

/// Whether the first cells go row by row or column by column, as in a list of all openings.
bool is_in_board_order(std::span<const ListLine> rows) {
    const auto cell = [](const ListLine& row) { return row.moves.front().cell; };
    return std::ranges::is_sorted(rows, {}, cell) ||
           std::ranges::is_sorted(rows, {}, [&](const auto& row) { return reflected(cell(row)); });
}

/// How many moves repeat a cell or a swap. The opening does not count, since a swap may move it.
int count_repeats(std::span<const ListLine> rows, int enough) {
    std::set<Cell> seen;
    int repeats = 0;
    for (const ListLine& row : rows) {
        for (const ListedMove& move : row.moves) {
            const bool is_stone = move.kind == ListedMove::Kind::stone;
            if (move.is_swap() && seen.size() == 1) {
                seen.clear();
            } else if (move.is_swap() || (is_stone && !seen.insert(move.cell).second)) {
                ++repeats;
            }
            if (repeats == enough) {
                return repeats;
            }
        }
    }
    return repeats;
}

/// Whether a line holds at most a pair of moves under one number, or has a number for each.
bool is_numbered_row(const ListLine& line) {
    return line.has_moves() && line.first_number() &&
           (line.moves.size() <= 2 || line.moves[1].number || line.moves[2].number ||
            line.moves[2].ends_game());
}

} // namespace

bool connects(std::span<const ListLine> rows, BoardSize board, std::size_t slack) {
    ListedGame listed;
    for (const ListLine& row : rows) {
        listed.append(row);
    }
    ParsedGame game{.record = {.rules = {.size = board}}};
    replay_listed_game(listed, std::nullopt, game);
    const std::optional<Result>& result = game.record.result;
    return game.findings.first_error().empty() && result && result->reason == Reason::connection &&
           listed.moves.size() <= game.record.moves.size() + slack;
}

std::size_t column_length(std::span<const ListLine> rows) {
    if (rows.size() < 2 || rows[0].moves.size() != 1 || !rows[1].moves[0].is_swap()) {
        return 1;
    }
    const auto is_wider = [](const ListLine& row) { return row.moves.size() != 1; };
    return std::ranges::find_if(rows, is_wider) - rows.begin();
}

RowsMeaning meaning_of_rows(std::span<const ListLine> rows, bool is_closed, BoardSize board) {
    constexpr int repeats_of_openings = 2; // A single one may be a mistake in a game.
    constexpr std::size_t shortest_table = 3;
    constexpr std::size_t long_table = 8;
    const int repeats = rows.size() > 1 ? count_repeats(rows, repeats_of_openings) : 0;
    if (rows.size() < 2 || repeats == repeats_of_openings) {
        return RowsMeaning::separate_games;
    }
    if (!is_table(rows)) {
        const bool is_wrapped =
            repeats == 0 && connects(rows, board, 0) && !connects(rows.last(1), board, 0);
        return is_wrapped ? RowsMeaning::one_game : RowsMeaning::separate_games;
    }
    if (column_length(rows) == rows.size()) {
        return RowsMeaning::one_game;
    }
    if (rows.size() < shortest_table || is_in_board_order(rows)) {
        return RowsMeaning::separate_games;
    }
    const ListLine& last = rows.back();
    const bool has_two_columns = rows.front().moves.size() == 2;
    const bool ends_in_mark =
        has_two_columns && last.comment && (last.moves.size() == 1 || last.comment->length == 0);
    if (is_closed || ends_in_mark || last.result || last.moves.back().ends_game() ||
        connects(rows, board, has_two_columns ? 2 : 0)) {
        return RowsMeaning::one_game;
    }
    return has_two_columns && repeats == 0 && rows.size() >= long_table
               ? RowsMeaning::unclear
               : RowsMeaning::separate_games;
}

bool is_closing_note(std::string_view note) {
    const std::vector<std::string_view> words =
        split_words(note.substr(0, note.find_first_of(",.!")));
    const bool has_name = words.size() > 1 && words[0] != "this" && words[0] != "that" &&
                          words[0] != "it" && words[0] != "which" && !parse_cell(words[0]);
    return has_name && words[1] == "wins" && (words.size() == 2 || words.back() == "game");
}

NumberedRole role_of_numbered_line(const ListLine& line, const ListLine* next,
                                   const ListedGame* game, const GameContext& context) {
    using enum NumberedRole;
    const MoveNumber& number = *line.first_number();
    const std::size_t count = game != nullptr ? game->moves.size() : 0;
    const auto next_follows = [&](std::size_t moves) {
        return next != nullptr && is_numbered_row(*next) &&
               next->first_number()->follows(moves + line.moves.size());
    };
    const bool is_sure = line.kind == ListLine::Kind::moves;
    const bool is_open = count > 0 && !game->has_ended() && !context.has_closing_note;
    const bool has_rows = count > 0 && game->is_numbered() && is_numbered_row(line);
    if (has_rows && number.value > 1 && number.value - 1 == context.variation_number) {
        return variation;
    }
    if (count > 0 && number.follows(count) && !context.has_closing_note &&
        (game->is_numbered() || context.game_number <= 1)) {
        return continuation;
    }
    if (has_rows && is_open && next_follows(count)) {
        return continuation; // Its number is mistyped.
    }
    if (has_rows && number.value > 1) {
        if (!is_open || (context.follows_text && std::cmp_less_equal(number.value, count))) {
            return variation;
        }
        return is_sure ? continuation : note;
    }
    return is_sure || next_follows(0) ? new_game : note;
}

} // namespace hexarena
