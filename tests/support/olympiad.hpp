#pragma once

// The games of the Computer Olympiads of 2017 and 2018 in Ryan Hayward's icga-olympiad-hex, of
// which HEXARENA_OLYMPIAD is a checkout. Its file names give each game's players and number, and
// its reports the winners.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena::test {

/// The players are `m` for MoHex, `e` for Ezo and `h` for Hexcited.
struct OlympiadGame {
    std::string file;
    char first;
    char second;
    char winner;
    std::string round;
};

/// 11x11 and 13x13 of 2017, and then of 2018.
inline std::vector<std::vector<OlympiadGame>> olympiad_events() {
    std::vector<std::vector<OlympiadGame>> events;
    for (const auto& [files, games] :
         {std::pair("17/games11/11.{0}{1}{2}.sgf",
                    "emm1 mem2 eme3 mem4 mee5 eme6 mee7 emm8 emm9 mee10 mem11 emm12 mhm1 hmm2 mhm3 "
                    "hmm4 ehe1 hee2 ehe3"),
          {"17/games13/{0}{1}{2}.sgf",
           "mem1 eme2 mee3 emm4 mem5 emm6 mem7 emm8 hmm1 mhm2 ehe1 hee2 ehe3 hee4"},
          {"18/games11/0{2}-{0}-{1}.sgf", "mem1 emm2 mem3 emm4 mem5"},
          {"18/games13/0{2}-{0}-{1}.sgf", "emm1 mem2 emm3 mem4 emm5"}}) {
        events.emplace_back();
        for (const std::string_view game : split_words(games)) {
            const std::string round(game.substr(3));
            events.back().push_back({fmt::format(fmt::runtime(files), game[0], game[1], round),
                                     game[0], game[1], game[2], round});
        }
    }
    return events;
}

} // namespace hexarena::test
