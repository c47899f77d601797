#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/event/status/status.hpp"

namespace hexarena {

/// A player's rank as a cell, which has no value for an unranked player.
Field rank_field(const Standing& line);

/// Each kind of fault with its count, as in "2 crash".
std::vector<std::string> faults_of(const PlayerTally& conduct, const Standing& line);

/// The standings, with the tie-breaks that the format uses.
Table standings_table(const TournamentStatus& status);
/// The standings for a sheet of marks: plain names, and a column for every figure, whatever has
/// happened. The rows are in the order of `status.standings`. For a format that `gives_marks`, it
/// is the `mark_sheet`.
Table marks_table(const TournamentStatus& status);
/// The table that takes the place of the standings, the crosstable and the ratings, if any does.
std::optional<Table> sole_table(const TournamentStatus& status);

/// Each player's wins and losses against each other player.
Table crosstable(const TournamentStatus& status);
/// Each engine's faults, use of time and memory, and swap rate.
Table conduct_table(const TournamentStatus& status);
/// Each engine's faults, time losses and forfeits; or one sentence, if there are none.
Table faults_table(const TournamentStatus& status);
/// The games in progress, with their clocks.
Table playing_table(const std::vector<GameInProgress>& games);
/// The games and time losses on each machine.
Table hosts_table(const TournamentStatus& status);

/// A fault or a void attempt as a page of text, with its transcript and standard error.
std::string describe_incident(const Incident& incident);

/// The table of the format's `rounds_layout`.
Table rounds_table(const TournamentStatus& status);

/// What is shown at the end of a run, in order. Some may be empty.
std::vector<Table> final_tables(const TournamentStatus& status,
                                OutputFormat format = OutputFormat::text);

/// A span of time as a clock shows it, as in 4:07 or 1:04:07.
std::string clock_text(Seconds span);

/// The whole status as JSON. docs/standings.md describes the keys.
nlohmann::ordered_json status_json(const TournamentStatus& status);

/// The value of its key `playing`.
nlohmann::ordered_json playing_json(const std::vector<GameInProgress>& games);

} // namespace hexarena
