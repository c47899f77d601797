#include "lib/event/executors/slurm/batch_sizer.hpp"

#include <algorithm>
#include <numeric>

#include "lib/base/core/seconds.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "lib/game/play/clock.hpp"
#include "lib/game/play/referee.hpp"

namespace hexarena {
namespace {

constexpr Seconds usual_task_length{600};
/// An SPRT counts its pairs in order, so it cannot end before its oldest batch does, and a tuning
/// needs results in order to go on.
constexpr Seconds short_task_length{180};
constexpr Seconds move_without_clock{1};
constexpr double most_games_in_a_row = 200;
constexpr int games_to_learn_from = 20;

/// The time that a player is likely to spend on a game, assuming that it fills half the board.
Seconds likely_time(const TimeControl& time, const TournamentRules& rules) {
    const double moves = rules.rules.size.columns * rules.rules.size.rows / 4.0;
    const Seconds by_clock =
        time.is_limited() ? time.main + moves * (time.increment + time.byoyomi / time.byoyomi_moves)
                          : moves * move_without_clock;
    return std::min(by_clock, moves * rules.move_timeout.value_or(forever));
}

} // namespace

BatchSizer::BatchSizer(const TournamentConfig& config, const SlurmSettings& settings)
    : fixed_(settings.games_per_batch), games_at_once_(settings.games_at_once),
      target_(std::min(config.rules.format->traits().is_experiment ? short_task_length
                                                                   : usual_task_length,
                       settings.time_limit.value_or(forever) / 2)) {
    for (const PlayerConfig& player : config.players) {
        game_by_clock_ =
            std::max(game_by_clock_, 2 * likely_time(config.time_of(player), config.rules));
    }
}

void BatchSizer::note(const PlayedGame& game) {
    played_ += Seconds(std::accumulate(game.seconds.begin(), game.seconds.end(), 0.0));
    ++games_played_;
}

std::size_t BatchSizer::full() const {
    if (fixed_) {
        return *fixed_;
    }
    const Seconds game =
        games_played_ >= games_to_learn_from ? played_ / games_played_ : game_by_clock_;
    const auto in_a_row = static_cast<std::size_t>(
        std::clamp(target_ / std::max(game, Seconds(1e-3)), 1.0, most_games_in_a_row));
    // An even number keeps the two games of an opening on one node.
    return games_at_once_ * std::max<std::size_t>(1, in_a_row / 2 * 2);
}

std::size_t BatchSizer::shared(std::size_t games, std::size_t tasks) const {
    if (fixed_) {
        return *fixed_;
    }
    const std::size_t share = std::max({(games + tasks - 1) / tasks, full() / 10, games_at_once_});
    return std::min(full(), share + share % 2);
}

} // namespace hexarena
