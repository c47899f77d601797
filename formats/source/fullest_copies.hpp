#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {

/// Chooses one copy of each record, and gives it the annotations of the others. Every game is
/// offered twice, in the same order: first to find the fullest copies, and then to keep them.
class FullestCopies {
public:
    /// Whether this is the copy to keep; in the first pass, whether it is the fullest so far.
    /// `game` is the record's source, or null for a row of results.
    bool offer(const GameRecord& record, const ParsedGame* game);

    void begin_second_pass() { is_second_pass_ = true; }

    /// The game that `offer` has just kept or, if other copies have more to say, a game with all
    /// their annotations, times and evaluations. That is valid until the next call.
    ParsedGame& completed(ParsedGame& game);

private:
    /// What the fullest copy of a record has.
    struct Fullest {
        /// The fullness that a copy needs to be kept. None has enough once one was.
        std::size_t needed = 0;
        bool has_seconds = false;
        bool has_evaluations = false;
    };

    /// What other copies have that it lacks.
    struct Measurements {
        std::vector<float> seconds;
        Evaluations evaluations;
    };

    /// Gives the record the times and evaluations that only other copies have, if there are any.
    bool fill(GameRecord& record, Fingerprint identity);

    std::unordered_map<Fingerprint, Fullest, Fingerprint::Hash> fullest_;
    std::unordered_map<Fingerprint, Measurements, Fingerprint::Hash> missing_;
    /// The `annotated_sgf` of the copies that are not kept, each text once.
    std::unordered_map<Fingerprint, std::vector<std::string>, Fingerprint::Hash> others_;
    bool is_second_pass_ = false;

    std::string text_;
    SgfTree tree_;
    ParsedGame completed_;
};

} // namespace hexarena
