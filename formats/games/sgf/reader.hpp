#pragma once

#include <string_view>

#include "formats/games/parsed_game.hpp"
#include "formats/games/sgf/dialect.hpp"
#include "formats/sgf/parser.hpp"
#include "formats/text/stream.hpp"
#include "lib/game/record/markup.hpp"

namespace hexarena {

/// Reads Hex SGF and Little Golem's HSGF, in any mixture, and replays every branch of each game.
/// `visit` receives every game, also one with errors.
void read_sgf_games(TextStream& stream, const ReadOptions& options, const ParsedGameVisitor& visit);

/// The parser's settings for records of Hex.
inline constexpr SgfSyntax hex_sgf_syntax{.has_literal_names = has_literal_names};

/// Makes `game` the game of this tree, and replays every branch. `game.findings` must hold what the
/// parser found, and is added to.
void interpret_sgf_tree(const SgfTree& tree, const ReadOptions& options, ParsedGame& game);

/// Whether the game was read from SGF or HSGF.
inline bool has_sgf_tree(const ParsedGame& game) {
    return game.tree != nullptr;
}

/// The labels and marks of the main line, with their cells in piece-swap form. Empty for a game
/// that was not read from SGF.
std::vector<Markup> markup_of(const ParsedGame& game);

/// Whether a player's name holds characters that some producers escape and others do not.
bool has_awkward_name(const GameRecord& record);

/// Throws `Error` unless `text` is read as one valid game with the players, moves and winner of
/// `record`. The reader guesses at producers and repairs damage, so writers use this to check text
/// that could mislead it.
void require_same_game(std::string_view text, const GameRecord& record);

} // namespace hexarena
