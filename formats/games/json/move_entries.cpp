#include "formats/games/json/move_entries.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "formats/games/move_lists/numbered_cells.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

/// The colour of an entry such as `["B", "e1"]`, or nothing for any other.
std::optional<Colour> colour_of_entry(const GameJson& entry) {
    return entry.is_array() && entry.size() == 2 ? parse_json_colour(string_in(entry[0]))
                                                 : std::nullopt;
}

/// As in SGF, the colour that moves next shows which swap is meant.
SwapForm form_of_swap(const GameJson& list, std::string_view word) {
    const std::optional<Colour> next = list.size() > 2 ? colour_of_entry(list[2]) : std::nullopt;
    // A player may resign out of turn.
    const bool is_sides = next && !equals_ignoring_case(string_in(list[2][1]), "resign")
                              ? next == Colour::white
                              : equals_ignoring_case(word, "swap-sides");
    return is_sides ? SwapForm::sides : SwapForm::pieces;
}

void play_number(double number, Colour colour, Token token, const ReadOptions& options,
                 const ParsedGame& game, Replay& replay) {
    if (options.cells != CellNotation::numbers) {
        replay.reject(token, "is not the name of a cell; " + std::string(numbered_cells_advice));
    } else if (game.is_unsized && !options.is_size_stated) {
        replay.reject(token, "is the number of a cell, but the board is not named; pass --board");
    } else {
        play_numbered_cell(number, colour, token, replay);
    }
}

} // namespace

MoveStyle play_move_entries(const MoveEntries& entries, const ReadOptions& options,
                            const ParsedGame& game, Replay& replay) {
    const std::string_view text = game.text;
    MoveStyle style;
    std::size_t offset = text.find_first_of("[\"", text.find(':', entries.offset));
    for (const GameJson& entry : entries.list) {
        offset = std::min(text.find_first_not_of(" \t\r\n", offset + 1), text.size());
        const std::optional<Colour> written = colour_of_entry(entry);
        const GameJson& move = written ? entry[1] : entry;
        const Colour colour = written ? translated(*written, style.swap) : replay.turn();
        style.has_colours = style.has_colours || written;
        const std::string digits = move.is_number() ? move.dump() : "";
        const Token token{move.is_string()   ? string_in(move)
                          : move.is_number() ? std::string_view(digits)
                                             : move.type_name(),
                          offset};
        const std::string_view word = trim(token.text);
        const std::optional<Move> parsed = parse_move(word);
        if (parsed && parsed->is_stone()) {
            replay.place(colour, translated(parsed->cell, style.swap), token);
        } else if (parsed && !parsed->is_swap()) {
            replay.play(colour, *parsed, token);
        } else if (parsed || equals_ignoring_case(word, "swap-pieces") ||
                   (written && equals_ignoring_case(word, "swap-sides"))) {
            if (replay.play(colour, Move::swap(), token) && written) {
                style.swap = form_of_swap(entries.list, word);
            }
        } else if (equals_ignoring_case(word, "resign")) {
            replay.concede(colour, Reason::resignation, token);
        } else if (const auto number = parse_number<double>(word);
                   number && is_digit(word.back()) && style.swap == SwapForm::pieces) {
            play_number(*number, colour, token, options, game, replay);
        } else if (move.is_structured()) {
            replay.reject(token, R"(is not a move such as "c2" or ["B", "c2"])");
        } else {
            replay.reject(token);
        }
        offset = entry.is_array() ? text.find(']', offset) : offset;
        offset = std::min(text.find(entries.are_words ? ' ' : ',', offset), text.size());
    }
    return style;
}

} // namespace hexarena
