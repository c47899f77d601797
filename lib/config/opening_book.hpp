#pragma once

#include "lib/config/tournament_config.hpp"

namespace hexarena {

/// A tournament's openings, in the order of their use.
class OpeningBook {
public:
    /// Throws `UsageError` if an opening cannot be played under the rules, or there is none.
    OpeningBook(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed);

    /// After the last, they start again.
    const std::vector<Move>& at(std::size_t index) const { return lines_[index % lines_.size()]; }
    std::size_t size() const { return lines_.size(); }

    /// Words that change whenever the lines or their order do.
    const std::string& description() const { return description_; }

private:
    std::vector<std::vector<Move>> lines_;
    std::string description_;
};

} // namespace hexarena
