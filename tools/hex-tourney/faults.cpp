#include <algorithm>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "formats/text/unicode.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/store/queries.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

/// That of an engine at fault is shown with the fault.
void write_kept_errors(Database& database, GameId game, const std::vector<Incident>& incidents) {
    const std::vector<StoredPlayer> players = load_players(database);
    for (const KeptErrors& kept : load_kept_errors_of_game(database, game)) {
        const std::string& name = players[kept.player].name;
        if (std::ranges::count(incidents, name, &Incident::culprit) == 0) {
            std::cout << "\nThe end of the standard error of " << printable(name) << ":\n"
                      << printable_lines(kept.text) << '\n';
        }
    }
}

int print_faults(const std::filesystem::path& database, std::optional<GameId> game,
                 OutputFormat format) {
    Database open(database, Database::Access::read, print_notice);
    const std::vector<Incident> incidents = load_incidents(open, game);
    if (format == OutputFormat::text && (game || incidents.empty())) {
        std::cout << (incidents.empty() ? "No faults.\n" : "");
        for (const Incident& incident : incidents) {
            std::cout << describe_incident(incident);
        }
        if (game) {
            write_kept_errors(open, *game, incidents);
        }
        return 0;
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
    write_listing(table, format);
    return 0;
}

} // namespace

ToolCommand faults_command() {
    ToolCommand command("faults", 40,
                        "List faults and void attempts, or show one game's transcript and stderr",
                        "hex-tourney faults league.db\nhex-tourney faults league.db 17");
    const auto& database = add_database_argument(command);
    auto& format = command.keep(OutputFormat::text);
    command.table_format(format);
    auto& game = command.keep<std::optional<GameId>>();
    command.option("GAME", game, "INT", "A game's number");
    command.runs([&] { return print_faults(database, game, format); });
    return command;
}

} // namespace hexarena
