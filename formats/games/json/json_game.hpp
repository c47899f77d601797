#pragma once

#include <string>
#include <string_view>

#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// Reads and validates games that are JSON objects: one on each line, spread over lines, or in an
/// array. `visit` receives every game, also one with errors.
void read_json_games(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit);

/// Fills the record and the findings from `game.text`, which is one object.
void read_json_object(ParsedGame& game, const ReadOptions& options = {});

/// The same, but much faster, for an object in our writer's usual form that has no finding. Returns
/// false for any other, and the record and the findings must then be reset.
bool read_plain_json_object(ParsedGame& game);

struct JsonGameStyle {
    /// Adds the times, the evaluations and the swap rule.
    bool metadata = false;
    std::string_view error; ///< The code of the game's first error, if it has one.
};

/// The record as one line of JSON, without a line break. Whatever else it has adds a key:
/// a variant, a set-up, its labels and its origin.
std::string to_json_line(const GameRecord& record, const JsonGameStyle& style = {});

} // namespace hexarena
