#include "formats/games/move_lists/list_numbering.hpp"

#include <utility>
#include <vector>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

/// Whether a line holds at most a pair of moves under one number, or has a number for each.
bool is_numbered_row(const ListLine& line) {
    return line.has_moves() && line.first_number() &&
           (line.moves.size() <= 2 || line.moves[1].number || line.moves[2].number ||
            line.moves[2].ends_game());
}

} // namespace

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
