#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "lib/analysis/engine_options.hpp"
#include "lib/analysis/openings/book.hpp"

namespace hexarena {

struct SelfPlayOptions {
    EngineOptions engine;
    BoardSize size;
    int games = 16; ///< The games for each candidate that is not dropped early.
    int concurrency = 1;
};

/// Is called often with the current phase, such as "Scouting", and the number of finished games.
using SelfPlayProgress = std::function<void(std::string_view phase, std::int64_t games)>;

/// Fills `candidates` from an engine's games against itself, without swap. Scouting games from
/// random first stones find three candidates for each opening that the book needs. Each candidate
/// is then played in pairs, and dropped as soon as it can no longer turn out balanced. Every game
/// is passed to `keep`. `on_progress` may be empty. Throws `Error` if the engine fails.
void play_for_book(const SelfPlayOptions& options, const BookStandard& standard,
                   BookCandidates& candidates, const std::function<void(const GameRecord&)>& keep,
                   const SelfPlayProgress& on_progress);

} // namespace hexarena
