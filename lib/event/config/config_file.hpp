#pragma once

#include <filesystem>
#include <string>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// Reads a tournament file. Throws a `UsageError` that names the key and the line.
TournamentConfig read_config_file(const std::filesystem::path& path);

/// The same without `validate`, so that a file with a single entrant can be checked.
/// `concurrency` applies if the file gives none.
TournamentConfig read_entrants_file(const std::filesystem::path& path, int concurrency = 1);

/// The text of a tournament file, in UTF-8 and with plain line ends. Throws `UsageError`.
std::string config_text(const std::filesystem::path& path);

/// These read `text` as if it were the content of the file at `path`.
TournamentConfig parse_entrants(const std::string& text, const std::filesystem::path& path);
TournamentConfig parse_config(const std::string& text, const std::filesystem::path& path);

/// The JSON Schema of a tournament file, as docs/tournament.schema.json holds it.
std::string tournament_schema(const std::string& executor_schema);

/// Sets where the openings come from: `text` is `none`, or a SOURCE relative to `folder`. Throws
/// `UsageError` for a path that does not exist.
void set_openings_source(OpeningsConfig& openings, const std::string& text,
                         const std::filesystem::path& folder);

} // namespace hexarena
