#pragma once

#include "lib/config/tournament_config.hpp"

namespace hexarena {

/// Reads a tournament file. Throws `UsageError` that names the key and the line.
TournamentConfig read_config_file(const std::filesystem::path& path);

/// The same for text that stands for the file at `path`.
TournamentConfig parse_config(const std::string& text, const std::filesystem::path& path);

/// `none`, or a SOURCE relative to `folder`.
void set_openings_source(OpeningsConfig& openings, const std::string& text,
                         const std::filesystem::path& folder);

} // namespace hexarena
