#pragma once

// The results of a format that `gives_marks`, for the staff. They hold students' numbers and say
// whose files are identical, so no page shows them.

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/event/status/status.hpp"

namespace hexarena {

/// A row for each student, in the order of the file. Its columns depend only on the references.
Table mark_sheet(const TournamentStatus& status);

/// What the staff should look at before they publish the marks.
std::vector<std::string> warnings_on_marks(const TournamentStatus& status);

/// Adds the figures of the sheet to the `standings` of `status_json`.
void add_marks(const TournamentStatus& status, nlohmann::ordered_json& standings);

/// For a student to read: the mark, the results against each reference, and what each counts for.
std::string explain_mark(const TournamentStatus& status, const Standing& line);

} // namespace hexarena
