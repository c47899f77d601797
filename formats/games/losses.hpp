#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "formats/games/target.hpp"

namespace hexarena {

/// Counts what games hold that a target leaves out, so that no loss is silent.
class Losses {
public:
    explicit Losses(const Target& target) : target_(target) {}

    void add(const ParsedGame& game);

    /// Such as "hsgf does not hold dates (3 games), comments (1 game)". Empty if nothing was lost.
    std::string describe() const;

private:
    Target target_;
    std::array<std::int64_t, 32> counts_{}; ///< For each kind of part.
};

} // namespace hexarena
