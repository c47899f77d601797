#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "formats/games/sgf/annotations.hpp"
#include "formats/source/restating_rows.hpp"
#include "formats/source/source_options.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/event/run/organiser.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/result_options.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

struct EnterOptions {
    SourceOptions sources;
    RecordEdit edit;
};

/// Reads records, and the rows of the sheets of results that are named.
class OutsideGameReader {
public:
    explicit OutsideGameReader(const SourceOptions& sources)
        : printer_(!sources.all_findings), reader_(sources, printer_.sink()) {}

    /// Throws `Error` if there is no game, or one has errors.
    std::vector<OutsideGame> read() && {
        reader_.read(std::bind_front(&OutsideGameReader::take_record, this),
                     std::bind_front(&OutsideGameReader::take_sheet, this));
        restating_.release([this](const ResultRow& row, const std::string& file, bool restates) {
            if (!restates) {
                take_row(row, file);
            }
        });
        printer_.finish();
        const SourceSummary& summary = reader_.summary();
        if (const std::string left_out = summary.left_out(); !left_out.empty()) {
            print_notice("Left out: " + left_out + '.');
        }
        if (games_.empty()) {
            summary.fail_for_lack_of_games();
        }
        if (summary.errors > 0) {
            throw Error("a record has errors, so no game was entered");
        }
        return std::move(games_);
    }

private:
    void take_record(const SourceGame& game) {
        restating_.note_record(game);
        games_.push_back({game.record, annotated_sgf(game.parsed), game.file});
    }

    /// A table that merely lies in a folder of records may be about the same games.
    bool take_sheet(Input& input) {
        const auto in_file = [&](Diagnostic diagnostic) {
            diagnostic.file = input.name;
            // The game would be stored without its date, which also decides where it counts.
            if (diagnostic.code == "unclear-date") {
                diagnostic.severity = Severity::error;
            }
            return diagnostic;
        };
        if (!input.is_named || input.is_database()) {
            return false;
        }
        // Rows cannot be known again by their moves, so a sheet that is named twice is read once.
        const std::string file =
            input.path.empty() ? input.name : weakly_canonical(input.path).string();
        if (sheets_.contains(file)) {
            return true;
        }
        const bool is_sheet = read_result_rows(
            input.text, {reader_.options().date_order, true, reader_.options().table, input.name},
            {[&](const ResultRow& row) {
                 if (!restating_.hold(row, input)) {
                     take_row(row, input.name);
                 }
             },
             [&](const Diagnostic& error) { reader_.reject(in_file(error)); },
             [&](const Diagnostic& other) { reader_.report(in_file(other)); }});
        if (is_sheet) {
            sheets_.insert(file);
        }
        return is_sheet;
    }

    void take_row(const ResultRow& row, const std::string& file) {
        OutsideGame game{row.record, "", file};
        reader_.apply_aliases(game.record);
        const std::string players =
            game.record.players[Seat::first] + " - " + game.record.players[Seat::second];
        if (row.counts || !row.has_seats) {
            if (unfit_sheets_.insert(file).second) {
                reader_.report(
                    {.code = "unclear-columns",
                     .message = row.counts
                                    ? "the table counts wins, and only single games can be entered"
                                    : "the table does not say who opened; if its columns are the "
                                      "seats, give --columns first=HEADING,second=HEADING",
                     .file = file});
            }
        } else if (row.is_draw) {
            reader_.reject({.code = "unknown-winner",
                            .message = players + " is a draw, which Hex does not have",
                            .file = file});
        } else if (!game.record.result) {
            print_notice(fmt::format("{}: {} has no winner yet, and is left out.", file, players));
        } else if (reader_.admit(game.record)) {
            if (!game.record.is_unplayed_forfeit()) {
                game.record.result->reason = Reason::unknown; // Only the moves could bear it out.
            }
            games_.push_back(std::move(game));
        }
    }

    DiagnosticPrinter printer_;
    SourceReader reader_;
    std::vector<OutsideGame> games_;
    RestatingRows restating_;
    std::set<std::string> sheets_;
    std::set<std::string> unfit_sheets_;
};

/// A result that a record states is the director's to overrule, where everybody can see it.
void edit_outside_game(OutsideGame& game, const RecordEdit& edit) {
    const std::optional<Seat> winner = game.record.winner();
    try {
        edit.apply(game.record);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}; no game was entered", game.source, error.what()));
    }
    if (winner && game.record.winner() != winner) {
        throw Error(
            fmt::format("{}: its record shows that the {} player won, so no game was entered; "
                        "enter it as it is, and then use hex-tourney overrule",
                        game.source, name_of(*winner)));
    }
}

/// Stores all the games, or none if one has errors or does not fit the tournament.
int enter_sources(const std::filesystem::path& database, const EnterOptions& options) {
    EnterRequest request{OutsideGameReader(options.sources).read()};
    for (OutsideGame& game : request.games) {
        edit_outside_game(game, options.edit);
    }
    return submit_request(database, std::move(request));
}

} // namespace

ToolCommand enter_command() {
    ToolCommand command(
        "enter", 130, "Enter games that were played elsewhere, from records or a sheet of results",
        "hex-tourney enter league.db games.sgf\nhex-tourney enter league.db results.csv\n"
        "hex-tourney enter final.db 03.sgf --set first=ezo --set second=mohex --set winner=ezo");
    const auto& database = add_database_argument(command);
    auto& options = command.keep<EnterOptions>();
    add_edit_option(command, options.edit);
    add_source_options(command, options.sources);
    add_table_options(command, options.sources.table);
    command.runs([&] { return enter_sources(database, options); });
    return command;
}

} // namespace hexarena
