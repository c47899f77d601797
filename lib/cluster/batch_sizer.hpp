#pragma once

#include "lib/cluster/slurm_settings.hpp"
#include "lib/config/tournament_config.hpp"

namespace hexarena {

/// Decides how many games a task gets. Unless the user has said, that is some minutes' worth: by
/// the clock at first, and by the games themselves once some have been played.
class BatchSizer {
public:
    BatchSizer(const TournamentConfig& config, const SlurmSettings& settings);

    void note(const PlayedGame& game);

    /// The size of a batch while games are plenty.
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
