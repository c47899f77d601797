#pragma once

// The University of Manchester's two protocols for programs. Both have our board with the row
// first, Red for Black, Blue for White, and a side swap. That for Python classes is in ../python.

#include <string>
#include <string_view>

#include "lib/engines/protocols.hpp"
#include "lib/game/rules/board.hpp"

namespace hexarena {

inline constexpr Abilities manchester_abilities{.openings = OpeningSupport::none,
                                                .swap = SwapSupport::always,
                                                .usual_side = 11,
                                                .is_shown_side_swap = true,
                                                .seconds_a_move = 30};

inline constexpr std::string_view manchester_samples =
    "/DefaultAgents/|/TestAgents/|/agents/MCTSAgent/|/Group888/|/Group997/|/Group998/|/Group999/|"
    "/Group1/CheatAgent|/Group2/CrashAgent";

constexpr char manchester_letter(Colour colour) {
    return colour == Colour::black ? 'R' : 'B';
}

/// As in `000,R00,0B0`.
std::string manchester_board(const Board& board);

} // namespace hexarena
