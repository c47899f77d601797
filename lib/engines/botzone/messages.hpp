#pragma once

// The two forms of Botzone's requests and answers.

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "lib/game/rules/cell.hpp"

namespace hexarena {

enum class BotzoneForm : std::uint8_t { json, simple };

/// The first move of every game on Botzone, c2.
inline constexpr Cell botzone_opening{2, 1};

/// What a bot asks to be given back: `data` at its next move, and `global_data` from then on. In
/// the JSON form each is the text of a JSON value.
struct BotzoneNotes {
    std::string data;
    std::string global_data;
};

/// The whole input of a new process. `stones` alternate, with the first player's first.
std::string botzone_history(BotzoneForm form, std::span<const Cell> stones,
                            const BotzoneNotes& notes);

/// The input of a bot that has kept running.
std::string botzone_request(BotzoneForm form, Cell last_stone);

struct BotzoneAnswer {
    Cell cell; ///< May lie off the board.
    BotzoneNotes notes;
};

/// Reads a bot's output, without any line that asks to keep running. Returns nothing unless it is a
/// whole answer.
std::optional<BotzoneAnswer> parse_botzone_answer(BotzoneForm form, const std::string& output);

} // namespace hexarena
