#pragma once

#include <set>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/ratings/lists/audience.hpp"

namespace hexarena {

/// The conditions under which the games of one list were played, as far as their records say.
struct Mixture {
    std::set<BoardSize> boards;
    std::set<std::string> clocks;

    void add(const GameRecord& record);
};

/// Says that ratings mix boards or clocks. Empty if they do not.
std::string mixture_note(const Mixture& mixture, Audience audience = Audience::user);

/// Explains those of the `names` that have the form `NAME@HASH`. Empty if none has.
std::string programs_note(const std::vector<std::string>& names,
                          Audience audience = Audience::user);

} // namespace hexarena
