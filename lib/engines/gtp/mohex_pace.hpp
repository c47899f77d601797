#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/game/play/clock.hpp"

namespace hexarena {

/// Keeps MoHex within its clock. Whatever time it is told, it searches for at least a second, goes
/// on for half as long again while it is unsure, and first spends over half a second on copying a
/// table. So before each move its `max_games` is set from its measured speed, and the table is made
/// no larger than those games can fill.
class MohexPace {
public:
    /// `parameters` is its reply to `param_mohex` after the user's set-up, whose values are never
    /// exceeded.
    explicit MohexPace(std::string_view parameters) { note_setup(parameters); }

    /// Takes a new such reply, from after `commands_to_restore_setup`.
    void note_setup(std::string_view parameters);
    std::vector<std::string> commands_to_restore_setup() { return commands_to_set(own_); }

    /// A short search, which measures its speed and replaces the table that it starts with.
    std::vector<std::string> commands_to_warm_up();

    void begin_game() { games_a_second_ = slowest_.value_or(games_a_second_); }

    std::vector<std::string> commands_before_move(const Clock& clock);

    /// Takes its reply to `mohex-search-statistics`, once for each search.
    void note_search(std::string_view statistics);

private:
    struct Settings {
        std::int64_t games = 0;
        int table_bits = 0;
    };

    Settings settings_for(double games) const;
    std::vector<std::string> commands_to_set(Settings settings);

    Settings own_; ///< The user's.
    Settings in_force_;
    std::int64_t games_for_an_entry_ = 1; ///< A position enters the table after so many visits.
    double games_a_second_ = 1000;        ///< Until it is measured, a tenth of the usual speed.
    std::optional<double> slowest_;
};

} // namespace hexarena
