#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lib/play/clock.hpp"

namespace hexarena {

/// Keeps MoHex within a short clock. It searches for at least a second whatever time it is told,
/// unless `max_games` ends the search. So that is set before each move, from its measured speed.
class MohexPace {
public:
    /// `parameters` is its reply to `param_mohex` after the user's set-up, whose `max_games` is
    /// never exceeded.
    explicit MohexPace(std::string_view parameters) { note_setup(parameters); }

    /// Takes a new such reply, from after `command_to_lift_cap`.
    void note_setup(std::string_view parameters);
    std::string command_to_lift_cap() const;

    /// Nothing if the setting can stay as it is.
    std::optional<std::string> command_before_move(const Clock& clock);

    /// Whether the last move was short of time, so that its search should be noted.
    bool is_pacing() const { return is_pacing_; }

    /// Takes its reply to `mohex-search-statistics`.
    void note_search(std::string_view statistics);

private:
    std::int64_t own_games_ = 0; ///< The user's `max_games`.
    std::int64_t games_ = 0;     ///< The one in force.
    bool is_pacing_ = false;
    double games_a_second_ = 1000; ///< Until it is measured, a tenth of the usual speed.
};

} // namespace hexarena
