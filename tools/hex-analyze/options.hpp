#pragma once

// The options that several subcommands have, and the threads and the games that those ask for.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/source_options.hpp"
#include "lib/analysis/counted_games.hpp"
#include "lib/analysis/engine_options.hpp"
#include "tools/common/command.hpp"

namespace hexarena {

void add_threads_option(ToolCommand& command, std::optional<int>& threads);

/// Returns the number that `--threads` gave, or else the number of processors.
int thread_count(std::optional<int> option);

/// Calls `work` for each index below `games`, on `thread_count(threads)` threads. A terminal shows
/// the progress with `verb`, as in "Solved 3 of 40 games".
void for_each_game(std::size_t games, std::optional<int> threads, std::string_view verb,
                   const std::function<void(std::size_t)>& work);

/// Adds `--engine`, which it returns, with this help, and the options that need it.
CLI::Option* add_engine_options(ToolCommand& command, EngineOptions& engine,
                                const std::string& help);

/// Adds `--keep-repeats` and `--keep-unplayed`.
void add_counting_options(ToolCommand& command, CountingOptions& options);

/// Games on one board and of one variant, whose openings can be compared.
struct ComparableGames {
    Rules rules;
    std::vector<GameRecord> games;  ///< Each cut to its first moves.
    std::vector<std::string> notes; ///< Sentences on what was left out.
    int exit_status = 0;
};

/// Reads the sources and keeps the games that count of the most common board and variant, each cut
/// to `most_moves`. Throws `Error` if there is no game.
ComparableGames read_comparable_games(const SourceOptions& sources, CountingOptions counting,
                                      std::size_t most_moves);

} // namespace hexarena
