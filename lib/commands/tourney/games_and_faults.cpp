#include <algorithm>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "lib/terminal/standard_output.hpp"

namespace hexarena {
namespace {

/// Writes a table. As JSON it is a list of objects, whose keys are the headings in lower case.
void write_listing(const Table& table, OutputFormat format, std::ostream& results) {
    if (format != OutputFormat::json) {
        write_table(table, format, results, results);
        return;
    }
    using ListingJson = nlohmann::ordered_json;
    ListingJson list = ListingJson::array();
    for (const std::vector<Field>& row : table.rows) {
        ListingJson& entry = list.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string& text = row[column].text();
            entry[to_lower(table.headings[column])] = row[column].is_figure()
                                                          ? ListingJson::parse(text)
                                                      : text.empty() ? ListingJson()
                                                                     : ListingJson(text);
        }
    }
    results << json_text(list) << '\n';
}

/// That of an engine at fault is shown with the fault.
void write_kept_errors(Database& database, GameId game, const std::vector<Incident>& incidents,
                       std::ostream& results) {
    const std::vector<StoredPlayer> players = load_players(database);
    for (const KeptErrors& kept : load_kept_errors_of_game(database, game)) {
        const std::string& name = players[kept.player].name;
        if (std::ranges::count(incidents, name, &Incident::culprit) == 0) {
            results << "\nThe end of the standard error of " << printable(name) << ":\n"
                    << printable_lines(kept.text) << '\n';
        }
    }
}

} // namespace

void write_game_list(const std::filesystem::path& database, OutputFormat format,
                     std::ostream& results) {
    Database open(database, Database::Access::read, print_notice);
    Table table{.headings = {"Game", "First", "Second", "Winner", "Reason", "Moves", "Detail"}};
    open.transact([&](SQLite::Database&) {
        const std::vector<StoredPlayer> players = load_players(open);
        for (const StoredGame& game : list_games(open)) {
            const auto name = [&](Seat seat) { return players.at(game.players[seat]).name; };
            table.rows.push_back({game.game, name(Seat::first), name(Seat::second),
                                  game.result ? name(game.result->winner) : "",
                                  std::string(game.result ? name_of(game.result->reason) : ""),
                                  game.length, game.detail});
        }
    });
    write_listing(table, format, results);
}

void write_faults(const std::filesystem::path& database, std::optional<GameId> game,
                  OutputFormat format, std::ostream& results) {
    Database open(database, Database::Access::read, print_notice);
    const std::vector<Incident> incidents = load_incidents(open, game);
    if (format == OutputFormat::text && (game || incidents.empty())) {
        results << (incidents.empty() ? "No faults.\n" : "");
        for (const Incident& incident : incidents) {
            results << describe_incident(incident);
        }
        if (game) {
            write_kept_errors(open, *game, incidents, results);
        }
        return;
    }
    Table table{.headings = {"Game", "Outcome", "Player", "Host", "Detail"}};
    if (game) {
        table.headings.insert(table.headings.end(), {"Transcript", "Stderr"});
    }
    for (const Incident& incident : incidents) {
        table.rows.push_back({incident.game, incident.is_void ? "void" : "lost", incident.culprit,
                              incident.host, incident.detail, incident.transcript,
                              incident.error_tail});
        table.rows.back().resize(table.headings.size());
    }
    write_listing(table, format, results);
}

} // namespace hexarena
