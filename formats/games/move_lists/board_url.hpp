#pragma once

#include <optional>
#include <string>

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

/// The first HexWorld or trmph URL in `text` at or after `from`.
std::optional<Token> find_board_url(std::string_view text, std::size_t from = 0);

/// Reads a URL that `find_board_url` gave.
void read_board_url(Token url, GameRecord& record, Findings& findings);

/// A game won other than by a connection or a resignation is written as forfeited. Variants are
/// not written. Throws `Error` for a set-up position.
std::string to_hexworld_url(const GameRecord& record, SwapForm form = SwapForm::pieces);

/// Throws `Error` for a set-up position, a pass and a board that is not square.
std::string to_trmph_url(const GameRecord& record);

extern const GameFormat hexworld_format;
extern const GameFormat trmph_format;

} // namespace hexarena
