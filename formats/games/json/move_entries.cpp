#include "formats/games/json/move_entries.hpp"

#include <algorithm>
#include <cmath>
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

class EntryPlayer {
public:
    EntryPlayer(const GameJson& list, const ReadOptions& options, bool is_unsized, Replay& replay)
        : list_(list), options_(options), is_unsized_(is_unsized), replay_(replay) {}

    const MoveStyle& style() const { return style_; }

    void play(const GameJson& entry, std::size_t offset) {
        const std::optional<Colour> written = colour_of_entry(entry);
        const GameJson& move = written ? entry[1] : entry;
        const Colour colour = written ? translated(*written, style_.swap) : replay_.turn();
        style_.has_colours = style_.has_colours || written;
        if (move.is_string()) {
            play_word(colour, {string_in(move), offset});
        } else if (move.is_number()) {
            play_word(colour, {move.dump(), offset});
        } else {
            // Writing out a nested value would recurse on the input.
            const bool is_flat = std::ranges::none_of(move, &GameJson::is_structured);
            const std::string shown = is_flat ? move.dump() : move.type_name();
            replay_.reject({shown, offset}, R"(is not a move such as "c2" or ["B", "c2"])");
        }
    }

private:
    void play_word(Colour colour, Token token) {
        const std::string_view word = trim(token.text);
        const std::optional<Move> move = parse_move(word);
        if (move && move->is_stone()) {
            replay_.place(colour, translated(move->cell, style_.swap), token);
        } else if (move && !move->is_swap()) {
            replay_.play(colour, *move, token);
        } else if (move || equals_ignoring_case(word, "swap-pieces") ||
                   (style_.has_colours && equals_ignoring_case(word, "swap-sides"))) {
            if (replay_.play(colour, Move::swap(), token)) {
                style_.swap = form_of_swap(list_, word);
            }
        } else if (equals_ignoring_case(word, "resign")) {
            replay_.concede(colour, Reason::resignation, token);
        } else {
            play_number(colour, token);
        }
    }

    void play_number(Colour colour, Token token) {
        const std::optional<double> number = parse_number<double>(trim(token.text));
        if (!number || !std::isfinite(*number) || style_.swap == SwapForm::sides) {
            replay_.reject(token);
        } else if (options_.cells != CellNotation::numbers) {
            replay_.reject(token,
                           "is not the name of a cell; " + std::string(numbered_cells_advice));
        } else if (is_unsized_ && !options_.is_size_stated) {
            replay_.reject(token,
                           "is the number of a cell, but the board is not named; pass --board");
        } else {
            play_numbered_cell(*number, colour, token, replay_);
        }
    }

    const GameJson& list_;
    const ReadOptions& options_;
    bool is_unsized_;
    Replay& replay_;
    MoveStyle style_;
};

} // namespace

MoveStyle play_move_entries(const MoveEntries& entries, const ReadOptions& options,
                            const ParsedGame& game, Replay& replay) {
    const std::string_view text = game.text;
    EntryPlayer player(entries.list, options, game.is_unsized, replay);
    std::size_t offset = text.find_first_of("[\"", text.find(':', entries.offset));
    for (const GameJson& entry : entries.list) {
        offset = std::min(text.find_first_not_of(" \t\r\n", offset + 1), text.size());
        player.play(entry, offset);
        offset = entry.is_array() ? text.find(']', offset) : offset;
        offset = std::min(text.find(entries.are_words ? ' ' : ',', offset), text.size());
    }
    return player.style();
}

} // namespace hexarena
