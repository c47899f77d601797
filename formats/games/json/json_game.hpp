#pragma once

#include <string>

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"
#include "formats/text/text_stream.hpp"

namespace hexarena {

/// Reads games as JSON objects: one a line, or spread over lines, or in an array.
void read_json_games(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit);

/// Fills the record and the findings from `game.text`, which is one object.
void read_json_object(ParsedGame& game);

struct JsonGameStyle {
    /// Adds event, round, date, name, pair, opening length, times and whether swap was off.
    bool metadata = false;
    std::string_view error; ///< The code of the game's first error, if it has one.
};

/// The record as one line of JSON, without a line break. A variant or a set-up adds a key.
std::string to_json_line(const GameRecord& record, const JsonGameStyle& style = {});

extern const GameFormat jsonl_format;

} // namespace hexarena
