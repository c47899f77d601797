#pragma once

// Many tournaments at a glance.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/event/status/status.hpp"

namespace hexarena {

/// One line about a database. It loads quickly, since it needs no ratings and no moves.
struct EventOverview {
    std::filesystem::path file;
    std::string error; ///< Why the file could not be read, in which case the rest is empty.
    std::string name;
    std::string last_game; ///< When that ended, in UTC as `YYYY-MM-DD HH:MM:SS`; empty if none has.
    std::string format;
    std::string board;
    std::vector<std::string> players; ///< In the order of the configuration.
    int games = 0;
    EventState state = EventState::stopped;
    std::optional<SprtVerdict> verdict;
    std::vector<std::string>
        leaders;        ///< The champions, or else those who are in first place so far.
    std::string result; ///< The verdict or the leaders, in words.
};

/// A file that cannot be read gives an `error`, and no exception.
EventOverview load_overview(const std::filesystem::path& file, const NoticeSink& notify);

/// For CSV, the table has all the players' names, and otherwise the first few.
Table overview_table(const std::vector<EventOverview>& events, OutputFormat format);
nlohmann::ordered_json overview_json(const std::vector<EventOverview>& events);

} // namespace hexarena
