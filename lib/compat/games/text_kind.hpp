#pragma once

#include <cstdint>

#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// What a text holds, as far as its beginning tells.
enum class TextKind : std::uint8_t {
    sgf, ///< Or HSGF.
    json,
    lines,        ///< Move lists and board URLs.
    results_only, ///< CSV, PGN or benzene's results, which have no moves.
    other,
};

/// Consumes nothing of the stream.
TextKind recognise(TextStream& stream);

/// Reads and validates the games of a text of that kind. The last two kinds have none.
void read_games(TextStream& stream, TextKind kind, const ReadOptions& options,
                const ParsedGameVisitor& visit);

} // namespace hexarena
