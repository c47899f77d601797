#pragma once

// The groups of options that hex-rate's commands share. Each target must outlive the parsing.

#include <CLI/CLI.hpp>

#include "lib/commands/rate/commands.hpp"

namespace hexarena {

void add_result_options(CLI::App& command, ResultSources& sources);
void add_rating_options(CLI::App& command, RatingOptions& options);
void add_history_options(CLI::App& command, HistoryOptions& options);
void add_sprt_options(CLI::App& command, SprtChoices& choices);

} // namespace hexarena
