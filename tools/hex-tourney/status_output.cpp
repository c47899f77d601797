
#include "tools/hex-tourney/status_output.hpp"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/cluster_tasks.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/round_tables.hpp"
#include "lib/event/status/sprt_particulars.hpp"
#include "lib/event/status/status_json.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/status/tuning_status.hpp"
#include "lib/event/status/waiting_games.hpp"
#include "lib/ratings/lists/rating_output.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

Table sentences_only(std::vector<std::string> sentences) {
    return {.notes = std::move(sentences)};
}

/// The conclusions, and then the lines with engines' commands, which pages for spectators lack.
Table closing_lines(const TournamentStatus& status) {
    std::vector<std::string> lines = conclusions(status);
    if (status.plan.sprt || status.plan.tuning) {
        std::ranges::move(status.plan.sprt ? sprt_particulars(status) : tuned_settings(status),
                          std::back_inserter(lines));
    }
    return sentences_only(std::move(lines));
}

/// Writes the whole status as JSON, only `main` as CSV, and otherwise all the sections with an
/// empty line between them.
void write_sections(const TournamentStatus& status, const std::vector<Table>& sections,
                    const Table& main, OutputFormat format) {
    if (format == OutputFormat::json) {
        std::cout << json_text(status_json(status)) << '\n';
    } else if (format == OutputFormat::csv) {
        write_table(main, format);
    } else {
        write_tables(sections, format);
    }
}

} // namespace

void write_status(const TournamentStatus& status, OutputFormat format) {
    const std::string headline =
        fmt::format("{}: {} played, {}.{}", describe_tournament(status.rules),
                    counted(status.games_played, "game"),
                    status.games_left == 0 ? "finished"
                    : status.plan.sprt     ? fmt::format("at most {} to play", status.games_left)
                                           : fmt::format("{} to play", status.games_left),
                    status.progress.state == EventState::paused ? " The run is paused." : "");
    Table events{.headings = {"When (UTC)", "Event"}};
    for (const TournamentEvent& event : status.events) {
        events.rows.push_back({event.at, event.text});
    }
    const Table standings = standings_table(status);
    // Of a tuning's games only the final match is rated, and the conclusions give its result.
    const bool is_tuning = status.plan.tuning.has_value();
    const Table remote =
        status.remote ? remote_work_table(*status.remote, status.games_played) : Table();
    write_sections(status,
                   {sentences_only({headline}), playing_table(status.progress.playing),
                    is_tuning ? tuning_table(status) : standings, rounds_table(status),
                    is_tuning ? Table() : crosstable(status),
                    is_tuning ? Table() : rating_table(status.ratings), conduct_table(status),
                    remote, hosts_table(status), events, closing_lines(status),
                    sentences_only(describe_waiting_games(status))},
                   format == OutputFormat::csv ? marks_table(status) : standings, format);
}

void write_final_results(const TournamentStatus& status, OutputFormat format) {
    const FormatSettings& settings = status.rules.format;
    if (status.plan.tuning) {
        const Table values = tuning_table(status);
        write_sections(status, {faults_table(status), values, closing_lines(status)}, values,
                       format);
        return;
    }
    // In the other cases, the order of the crosstable already gives the standings.
    const bool needs_standings =
        settings.kind == TournamentFormat::swiss || settings.kind == TournamentFormat::knockout ||
        settings.kind == TournamentFormat::gauntlet || settings.playoffs > 0 ||
        has_points_that_decide_nothing(status) || !status.ledger.departures.empty();
    const Table ratings = rating_table(status.ratings);
    write_sections(status,
                   {needs_standings ? standings_table(status) : Table(), rounds_table(status),
                    crosstable(status), ratings, faults_table(status), closing_lines(status)},
                   ratings, format);
}

} // namespace hexarena
