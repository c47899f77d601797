#pragma once

#include "lib/game/record/game_record.hpp"

namespace hexarena {

inline GameRecord club_game() {
    return {.rules = {.size = {5, 4}},
            .players = {{"Ada [bot]", "Bo"}},
            .moves = parse_moves("b1 swap a3"),
            .result = Result{Seat::second, Reason::time},
            .event = "Club night",
            .date = "2024-03-05,06"};
}

} // namespace hexarena
