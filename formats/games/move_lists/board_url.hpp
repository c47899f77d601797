#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// Finds the first HexWorld or trmph URL in `text` at or after the offset `from`.
std::optional<Token> find_board_url(std::string_view text, std::size_t from = 0);

/// Whether a line holds a board URL, or begins with a trmph URL that is cut to `#13,a1b2`.
bool has_board_url(std::string_view line);

/// Reads the URLs of such a line. A winner may follow the last, as `b` or `1` for the opener and
/// `r` or `2` for the other player of a trmph URL, or in the words of a move list.
void read_board_urls(const TextLine& line, const ReadOptions& options,
                     const ParsedGameVisitor& visit);

/// The game as a HexWorld URL. A game won other than by a connection or a resignation is written as
/// forfeited. Variants are not written. Throws `Error` for a set-up position.
std::string to_hexworld_url(const GameRecord& record, SwapForm form = SwapForm::pieces);

} // namespace hexarena
