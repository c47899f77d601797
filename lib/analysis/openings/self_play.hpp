#pragma once

#include <functional>

#include "lib/analysis/engine_options.hpp"
#include "lib/analysis/openings/book.hpp"

namespace hexarena {

struct SelfPlayOptions {
    EngineOptions engine;
    BoardSize size;
    int games = 16; ///< For each candidate that stays in the running.
    int concurrency = 1;
};

/// Is told often what is being played, as in "Scouting", and how many games have ended.
using SelfPlayProgress = std::function<void(std::string_view phase, std::int64_t games)>;

/// Fills `candidates` from an engine's games against itself, without swap. Scouting games from
/// random first stones find a few candidates for each place in the book. Each is then played in
/// pairs, and dropped as soon as it can no longer come out balanced. Every game goes to `keep`.
/// Throws `Error` when the engine fails.
void play_for_book(const SelfPlayOptions& options, const BookStandard& standard,
                   BookCandidates& candidates, const std::function<void(const GameRecord&)>& keep,
                   const SelfPlayProgress& on_progress);

} // namespace hexarena
