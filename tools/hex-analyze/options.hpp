#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "lib/analysis/engine_options.hpp"

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace hexarena {

/// Millions of the solver's steps for each position of a game.
constexpr double usual_effort = 20;

void add_threads_option(CLI::App& command, std::optional<int>& threads);

/// Returns the number that `--threads` gave, or else the number of processors.
int thread_count(std::optional<int> option);

/// Calls `work` for each index below `games`, on `thread_count(threads)` threads. A terminal shows
/// the progress with `verb`, as in "Solved 3 of 40 games".
void for_each_game(std::size_t games, std::optional<int> threads, std::string_view verb,
                   const std::function<void(std::size_t)>& work);

/// Adds `--engine`, which it returns, with this help, and the options that need it.
CLI::Option* add_engine_options(CLI::App& command, EngineOptions& engine, const std::string& help);

} // namespace hexarena
