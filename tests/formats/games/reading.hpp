#pragma once

#include <string>
#include <vector>

#include "formats/games/target.hpp"

namespace hexarena::test {

/// What reading a text gave for one game.
struct ReadGame {
    GameRecord record;
    std::vector<Diagnostic> findings;
    std::string other_game;

    /// The findings' codes, with spaces between them.
    std::string codes() const;

    /// Moves, winner, reason and codes, such as `c2 swap | first time | bad-date`.
    std::string outline() const;
};

std::vector<ReadGame> read_text(std::string_view text, bool strict = false);

/// The outlines of all games with " / " between them, and then " + " and the code of each warning
/// about text outside the games.
std::string outlines_of(std::string_view text, ReadOptions options = {});

/// Fails the test unless the text holds just one game.
ReadGame read_one(std::string_view text, bool strict = false);

std::string convert_text(std::string_view text, const Target& target);

/// SGF to SGF, without line breaks.
std::string rewritten(std::string_view text, SwapForm form = SwapForm::pieces);

} // namespace hexarena::test
