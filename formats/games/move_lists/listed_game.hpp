#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/games/move_lists/list_line.hpp"
#include "formats/games/parsed_game.hpp"

namespace hexarena {

/// The lines of free text that make one game. All spans refer to `text`.
struct ListedGame {
    std::string text; ///< Its lines, with empty ones in place of any others between them.
    std::int64_t first_line = 0;
    std::int64_t last_line = 0;
    std::optional<TextSpan> size;
    std::vector<ListedMove> moves;
    std::optional<ListedResult> result;
    bool is_too_large = false;

    /// Adds the next line, with its moves and any size or result.
    void append(const ListLine& line);

    bool has_ended() const { return result || (!moves.empty() && moves.back().ends_game()); }

    /// Whether its first move has the number 1, and no number has more than two moves.
    bool is_numbered() const;
};

/// Plays the game on the board of `game.record`, unless it names its own, and fills the record and
/// the findings. A swap whose form neither its word, the colours nor `swap` give is read in the
/// form that makes the better game, with a warning.
void replay_listed_game(const ListedGame& listed, std::optional<SwapForm> swap, ParsedGame& game);

} // namespace hexarena
