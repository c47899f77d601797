#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/sgf/tree.hpp"
#include "lib/base/core/error.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {
namespace {

std::string letter_pair(Cell cell) {
    if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) > 'z' - 'a') {
        throw Error("HSGF has no name for the cell " + to_string(cell));
    }
    return {static_cast<char>('a' + cell.x), static_cast<char>('a' + cell.y)};
}

/// The record as one line of Little Golem's HSGF. Throws `Error` for a game that it cannot hold.
std::string to_hsgf(const GameRecord& record) {
    if (record.setup || (!record.moves.empty() && !record.moves.front().is_stone())) {
        throw Error("an HSGF game must begin with a stone on the empty board");
    }
    std::string text = fmt::format(
        "(;FF[4]EV[{}]PB[{}]PW[{}]SZ[{}]", record.event.empty() ? "null" : escape_sgf(record.event),
        record.players[Seat::first], record.players[Seat::second], sgf_size(record.rules.size));
    if (!record.rules.variant.is_ordinary()) {
        text += fmt::format("RU[{}]", sgf_rules(record.rules));
    }
    if (record.result) {
        text += fmt::format("RE[{}]", id_of(colour_of(record.result->winner)));
    }
    // Without these, a ruling against a chain on the board would be refused or undone.
    if (record.result && record.result->reason == Reason::ruling) {
        text += fmt::format("{}[{}]", sgf_id::reason, name_of(Reason::ruling));
    } else if (record.is_void) {
        text += fmt::format("{}[yes]", sgf_id::is_void);
    }
    // Readers recognise the dialect by the site's address.
    text += fmt::format("GC[ {}]SO[http://www.littlegolem.com]", escape_sgf(record.name));
    Colour written = Colour::white;
    for (const Move move : record.moves) {
        text.append(";").append(id_of(written)).append("[");
        text.append(move.is_stone() ? letter_pair(move.cell) : to_string(move)).append("]");
        written = other(written);
    }
    if (record.result && record.result->reason == Reason::resignation) {
        text += fmt::format(";{}[resign]", id_of(colour_of(record.result->winner)));
    }
    text += ")\n";
    // HSGF has no escapes for names.
    if (has_awkward_name(record)) {
        require_same_game(text, record);
    }
    return text;
}

} // namespace

constinit const GameFormat hsgf_format{
    .name = "hsgf",
    .title = "HSGF",
    .read_games = read_sgf_games,
    .write = [](const ParsedGame& game, const WriteOptions&) { return to_hsgf(game.record); },
    .is_source_of = has_sgf_tree,
    .extension = ".hsgf",
    .parts = record_part::moves | record_part::outcome | record_part::resignation |
             record_part::ruling | record_part::event | record_part::name | record_part::variant,
};

} // namespace hexarena
