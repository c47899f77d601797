#pragma once

#include <functional>
#include <vector>

#include "lib/interface/tournament.hpp"
#include "lib/python/bindings.hpp"

namespace hexarena {

struct PlayedTournament {
    TournamentStatus status;
    std::vector<GameRecord> games; ///< All that are stored, in the order of their numbers.
    std::vector<Incident> faults;  ///< With their `error_tail`s.
};

/// Plays a tournament for `hexarena.play`, whose `players` and keywords it takes. `amend`, unless
/// it is empty, may first change the configuration, for example to add players. Call it with the
/// GIL. That is released, except while the players' functions are called, which is on this thread.
/// Raises what `play` does.
PlayedTournament play_from_python(py::handle players, const py::dict& keys,
                                  const std::function<void(TournamentConfig&)>& amend = {});

} // namespace hexarena
