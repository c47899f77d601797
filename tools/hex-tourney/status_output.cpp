#include "tools/hex-tourney/status_output.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

Table sentences_only(std::vector<std::string> sentences) {
    return {.notes = std::move(sentences)};
}

/// Writes the whole status as JSON, only `main` as CSV, and otherwise all the sections with an
/// empty line between them.
void write_sections(const TournamentStatus& status, const std::vector<Table>& sections,
                    const Table& main, OutputFormat format,
                    const std::optional<RemoteWork>& remote = {}) {
    if (format == OutputFormat::json) {
        nlohmann::ordered_json json = status_json(status);
        if (remote) {
            json["cluster"] = remote_work_json(*remote, status.games_played);
        }
        write_json(json);
    } else if (format == OutputFormat::csv) {
        write_table(main, format);
    } else {
        write_tables(sections, format);
    }
}

} // namespace

void write_status(const TournamentStatus& status, const std::optional<RemoteWork>& remote,
                  OutputFormat format) {
    const std::string headline =
        fmt::format("{}: {} played, {}.{}", describe_tournament(status.rules),
                    counted(status.games_played, "game"),
                    status.games_left == 0 ? "finished"
                    : status.format->game_count() == GameCount::capped
                        ? fmt::format("at most {} to play", status.games_left)
                        : fmt::format("{} to play", status.games_left),
                    status.progress.state == EventState::paused ? " The run is paused." : "");
    Table events{.headings = {"When (UTC)", "Event"}};
    for (const TournamentEvent& event : status.events) {
        events.rows.push_back({event.at, event.text});
    }
    const std::optional<Table> own = sole_table(status);
    write_sections(status,
                   {sentences_only({headline}), playing_table(status.progress.playing),
                    own ? *own : standings_table(status), rounds_table(status),
                    own ? Table() : crosstable(status),
                    own ? Table() : rating_table(status.ratings), conduct_table(status),
                    remote ? remote_work_table(*remote, status.games_played) : Table(),
                    hosts_table(status), events, sentences_only(closing_lines(status)),
                    sentences_only(describe_waiting_games(status))},
                   format == OutputFormat::csv ? marks_table(status) : Table(), format, remote);
}

void write_final_results(const TournamentStatus& status, OutputFormat format) {
    write_sections(status, final_tables(status, format),
                   sole_table(status).value_or(rating_table(status.ratings, format)), format);
}

} // namespace hexarena
