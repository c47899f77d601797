#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "formats/games/target.hpp"

namespace hexarena {

/// How much a copy of a game holds that another copy may lack, roughly in bytes: comments, markup,
/// variations, times, evaluations and the reason for the result.
std::size_t fullness_of(const ParsedGame& game);

/// Counts the parts of games that a target format leaves out, so that the user can be told.
class Losses {
public:
    explicit Losses(const Target& target) : target_(target) {}

    void add(const ParsedGame& game);

    /// Returns a text such as "hsgf does not hold dates (3 games), comments (1 game)". Empty if
    /// nothing was lost.
    std::string describe() const;

private:
    Target target_;
    std::array<std::int64_t, 32> counts_{}; ///< The games that lost each `record_part`.
};

} // namespace hexarena
