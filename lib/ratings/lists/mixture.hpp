#pragma once

#include <set>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// The conditions under which the games of one list were played, as far as their records say.
struct Mixture {
    std::set<BoardSize> boards;
    std::set<std::string> clocks;

    void add(const GameRecord& record);
};

/// Says that ratings mix boards or clocks. Empty if they do not.
std::string mixture_note(const Mixture& mixture);

/// Explains those of the `names` that have the form `NAME@HASH`. Empty if none has.
std::string programs_note(const std::vector<std::string>& names);

} // namespace hexarena
