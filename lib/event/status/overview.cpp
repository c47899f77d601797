#include "lib/event/status/overview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {
namespace {

std::string result_in_words(const TournamentStatus& status, const EventOverview& event) {
    const Format& format = *status.format;
    if (event.games == 0) {
        return "";
    }
    if (event.verdict && event.verdict != SprtVerdict::inconclusive) {
        return fmt::format("{}: {}", describe(*event.verdict),
                           describe_claim(*event.verdict, format.test()->settings(),
                                          status.entrant(0).name, status.entrant(1).name));
    }
    if (format.traits().is_experiment) {
        return (event.verdict ? "Inconclusive: " : "") + format.verdict_so_far();
    }
    if (status.is_complete() && status.why_no_champion == NoChampion::lone_challenger &&
        event.leaders.empty()) {
        const Standing& line = status.standings.front();
        return fmt::format("{} won {} and lost {}", status.players[line.player].name, line.points,
                           line.losses + line.forfeit_losses);
    }
    if (event.leaders.empty()) {
        return status.is_complete() ? "No champion" : "";
    }
    return fmt::format("{}{}: {}", status.is_complete() ? "Champion" : "Leader",
                       event.leaders.size() > 1 ? "s" : "", some_of(event.leaders));
}

std::string state_in(const EventOverview& event) {
    return event.error.empty() ? std::string(name_of(event.state)) : "unreadable";
}

} // namespace

EventOverview load_overview(const std::filesystem::path& file, const NoticeSink& notify) {
    try {
        Database database(file, Database::Access::read, notify);
        TournamentStatus status;
        std::string last_game;
        database.transact([&](SQLite::Database&) {
            status = load_standings(database);
            last_game = load_time_of_last_game(database);
        });
        EventOverview event{.file = file,
                            .name = status.rules.name,
                            .last_game = last_game,
                            .format = std::string(status.format->traits().name),
                            .board = to_string(status.rules.rules.size),
                            .games = status.games_played,
                            .state = status.progress.state,
                            .leaders = leaders_of(status)};
        for (const PlayerId player : status.ledger.lineup) {
            event.players.push_back(status.players[player].name);
        }
        if (const SequentialTest* test = status.format->test()) {
            event.verdict = test->verdict();
        }
        event.result = result_in_words(status, event);
        return event;
    } catch (const Error& error) {
        return {file, error.what()};
    }
}

Table overview_table(const std::vector<EventOverview>& events, OutputFormat format) {
    Table table{.headings = {"File", "Name", "Date", "Format", "Board", "Players", "Games", "State",
                             "Result"}};
    for (const EventOverview& event : events) {
        const std::vector<std::string>& players = event.players;
        const std::string field =
            format == OutputFormat::csv || players.size() <= 3
                ? fmt::to_string(fmt::join(players, ", "))
                : fmt::format("{} and {} more", players[0], players.size() - 1);
        table.rows.push_back(
            {event.file.string(), event.name, event.last_game.substr(0, event.last_game.rfind(':')),
             event.format, event.board, field, event.error.empty() ? Field(event.games) : Field(),
             state_in(event), event.result});
    }
    return table;
}

nlohmann::ordered_json overview_json(const std::vector<EventOverview>& events) {
    using OverviewJson = nlohmann::ordered_json;
    const auto unless_empty = [](std::string_view text) {
        return text.empty() ? OverviewJson() : OverviewJson(text);
    };
    OverviewJson all = OverviewJson::array();
    for (const EventOverview& event : events) {
        all.push_back({{"file", event.file.string()},
                       {"name", event.name},
                       {"date", unless_empty(event.last_game)},
                       {"format", unless_empty(event.format)},
                       {"board", unless_empty(event.board)},
                       {"players", event.players},
                       {"games", event.error.empty() ? OverviewJson(event.games) : OverviewJson()},
                       {"state", state_in(event)},
                       {"verdict", unless_empty(event.verdict ? name_of(*event.verdict) : "")},
                       {"leaders", event.leaders},
                       {"result", unless_empty(event.result)},
                       {"error", unless_empty(event.error)}});
    }
    return all;
}

} // namespace hexarena
