#include "lib/engine/gtp/mohex_pace.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/engine/gtp/search_reports.hpp"

namespace hexarena {
namespace {

std::string max_games_command(std::int64_t games) {
    return fmt::format("param_mohex max_games {}", games);
}

} // namespace

void MohexPace::note_setup(std::string_view parameters) {
    constexpr std::int64_t its_default = 99'999'999;
    games_ = own_games_ =
        parse_number<std::int64_t>(word_after("max_games", parameters)).value_or(its_default);
}

std::string MohexPace::command_to_lift_cap() const {
    return max_games_command(own_games_);
}

std::optional<std::string> MohexPace::command_before_move(const Clock& clock) {
    // With more time than this for a move, its own plan is safe.
    constexpr Seconds ample{2};
    // The rest goes on its connections and on the search that comes before the playouts.
    constexpr double share_for_playouts = 0.6;
    constexpr int moves_to_plan_for = 10;
    constexpr double fewest_games = 20;
    const Seconds time = std::max(clock.suggested_time(), clock.allowance() / moves_to_plan_for);
    is_pacing_ = time < ample;
    const auto fitting = static_cast<std::int64_t>(
        std::max(fewest_games, share_for_playouts * time.count() * games_a_second_));
    const std::int64_t games = is_pacing_ ? std::min(own_games_, fitting) : own_games_;
    return std::exchange(games_, games) == games ? std::nullopt
                                                 : std::optional(max_games_command(games));
}

void MohexPace::note_search(std::string_view statistics) {
    // Playouts are quickest at the end of a game, so a higher speed is believed only by degrees.
    constexpr double fastest_rise = 1.5;
    if (const auto speed = parse_number<double>(word_after("Games/s", statistics));
        speed && *speed > 0) {
        games_a_second_ = std::min(*speed, std::max(fastest_rise * games_a_second_, *speed / 2));
    }
}

} // namespace hexarena
