#pragma once

// A suite is a collection of positions in SGF. Each game ends in a position, whose last node marks
// the winning moves with triangles (`TR`). A puzzle with set-up stones is asked as it is set up,
// since any moves after that are its solution.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "lib/analysis/losses/mistakes.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {

/// The position before a mistake, as a game of a suite.
std::string suite_sgf(const OwnGame& game, const Mistake& mistake);

struct SuitePosition {
    std::string name;
    Rules rules;
    /// Set-up stones are played in turn, with passes where one colour has run out.
    std::vector<Move> moves;
    std::vector<Cell> winning_moves; ///< Those that are marked. Others may win too.

    /// A suite may be large, so it keeps no boards.
    Game game() const { return {rules, moves}; }
};

/// Reads a valid game of any format. Throws `Error` if nobody is left to move, or if a mark is not
/// on an empty cell.
SuitePosition read_suite_position(const ParsedGame& parsed);

enum class SuiteVerdict : std::uint8_t { wins, loses, unproven, fault };

std::string_view name_of(SuiteVerdict verdict);

/// Judges an answer: by the marks, or else with `work` steps of the solver. No move is a
/// resignation.
SuiteVerdict judge_answer(const SuitePosition& position, std::optional<Move> move,
                          std::int64_t work);

/// Whether a text holds a position with a name such as `suite_sgf` gives, "game 3, move 12".
bool is_suite_sgf(std::string_view text);

} // namespace hexarena
