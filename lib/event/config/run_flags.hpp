#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// A tournament from the command line: a file, flags alone, or a file with flags that amend it.
struct RunFlags {
    std::filesystem::path file;
    std::vector<std::string> engines; ///< See `apply_engine_flags`.
    std::optional<std::string> board;
    std::optional<int> games;
    std::optional<std::string> time;
    std::optional<double> move_timeout;
    std::optional<std::string> openings;
    std::optional<std::uint64_t> seed;
    std::optional<int> concurrency;
    std::optional<std::string> log;
    std::optional<std::string> report;
    bool no_swap = false;
    bool restart = false;
    bool evaluations = false;
    std::optional<std::string> sprt; ///< `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
    bool snapshot = false;
    bool show_commands = false;
    std::vector<std::string> anchors; ///< Each `NAME=ELO` or `NAME=ELO:SE`.
};

/// A name for a new engine: its command without its seed and slot, and with as little of the
/// program's path as makes the name new. It does not depend on later engines, so that adding one
/// renames nobody.
std::string name_for(std::vector<std::string> words, const TournamentConfig& config);

/// The value of `--board`. Throws `UsageError`.
BoardSize parse_board_flag(const std::string& text);

/// Reads the file, if any, and applies the flags. Throws `UsageError` for a bad file or flag.
TournamentConfig make_config(const RunFlags& flags);

/// Where to store a tournament when the user names no database, so that the same command resumes:
/// beside its file, or in the working folder under a name that follows from its engines and rules.
std::filesystem::path default_database(const RunFlags& flags);

/// The same for the test of one build among many. The name also follows from `builds`, a text that
/// changes whenever an engine does.
std::filesystem::path default_database(const RunFlags& flags, const std::string& builds);

} // namespace hexarena
