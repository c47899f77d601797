#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// The description of the default openings.
inline constexpr std::string_view default_openings = "every first move";

/// A tournament's openings, in the order of their use.
class OpeningBook {
public:
    using Lines = std::vector<std::vector<Move>>;

    /// `given` are the playable lines of a source or a list. Throws `UsageError` if there are none.
    OpeningBook(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed,
                Lines given = {});

    /// The opening with this index. After the last one, the openings start again.
    const std::vector<Move>& at(std::size_t index) const { return lines_[index % lines_.size()]; }
    std::size_t size() const { return lines_.size(); }

    /// The opening with this index when `spread_openings` is on. Each pairing, identified by its
    /// players' numbers, starts at its own place in the list. Once it has had every first move,
    /// default openings continue with lines of five random stones, of which there are so many that
    /// an engine almost never reaches one by itself.
    std::vector<Move> spread_at(int player, int opponent, std::size_t index) const;

    /// A short text that changes whenever the lines or their order do. It is stored with the rules.
    const std::string& description() const { return description_; }

private:
    std::vector<Move> long_line(std::uint64_t pairing, std::size_t index) const;

    std::vector<Cell> cells_;
    int long_length_ = 0; ///< 0 if there are no longer lines.
    std::uint64_t seed_;
    std::vector<std::vector<Move>> lines_;
    std::string description_;
};

} // namespace hexarena
