#pragma once

#include <optional>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/executors/slurm/slurm_settings.hpp"

namespace hexarena {

/// Decides how many games a task gets. Unless `games_per_batch` is set, that is some minutes of
/// play, estimated from the clock at first, and from the games themselves once some have been
/// played.
class BatchSizer {
public:
    BatchSizer(const TournamentConfig& config, const SlurmSettings& settings);

    /// Takes the duration of a finished game into account.
    void note(const PlayedGame& game);

    /// The size of a batch when many games are waiting.
    std::size_t full() const;

    /// The size for sharing `games` among `tasks`, so that a short round still uses many nodes.
    std::size_t shared(std::size_t games, std::size_t tasks) const;

private:
    std::optional<int> fixed_;
    std::size_t games_at_once_;
    Seconds target_;
    Seconds game_by_clock_{};
    Seconds played_{};
    int games_played_ = 0;
};

} // namespace hexarena
