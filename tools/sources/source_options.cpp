#include "tools/sources/source_options.hpp"

#include <climits>

#include "lib/core/error.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "tools/common/value_options.hpp"

namespace hexarena {
namespace {

void add_selection_options(CLI::App& command, Selection& selection) {
    const auto in_group = [](CLI::Option* option, const char* value_name) {
        return option->group("Selection")->type_name(value_name)->allow_extra_args(false);
    };
    const auto set_size = [&selection](const std::string& text) {
        selection.size = parse_board_size(text);
        if (!selection.size) {
            throw UsageError("--board takes N or COLUMNSxROWS, each 1 to 63, not \"" + text + '"');
        }
    };
    const auto set_date = [&selection](const std::string& date) {
        selection.since = selection.until = date;
    };
    in_group(command.add_option("--player", selection.players,
                                "Games of this player; * and ? are wild (repeatable)"),
             "NAME");
    in_group(command.add_option_function<std::string>(
                 "--board", set_size,
                 "Games on this board; also the board of move lists that name none"),
             "SIZE");
    in_group(command.add_option("--event", selection.events,
                                "Games whose event contains this text (repeatable)"),
             "TEXT");
    CLI::Option* date =
        in_group(command.add_option_function<std::string>(
                     "--date", set_date, "Games of this year, month or day: YYYY[-MM[-DD]]"),
                 "DATE");
    in_group(command.add_option("--since", selection.since, "Games of this date or later"), "DATE")
        ->excludes(date);
    in_group(command.add_option("--until", selection.until, "Games of this date or earlier"),
             "DATE")
        ->excludes(date);
    in_group(command.add_option(
                 "--result", selection.results,
                 "first, second, decided, unfinished, or a reason such as time (repeatable)"),
             "WORD")
        ->delimiter(',');
    add_number(command, "--min-moves", selection.least_moves, 0, 1'000'000, "N",
               "Games of at least this many moves")
        ->group("Selection");
    command.add_flag("--unique", selection.unique, "Leave out a record that was met before")
        ->group("Selection");
}

} // namespace

void add_source_options(CLI::App& command, SourceOptions& options) {
    options.notify = print_notice;
    command
        .add_option(
            "SOURCE", options.sources,
            "A file, folder, archive, tournament database, board URL, or - for standard input")
        ->required()
        ->type_name("");
    command
        .add_option("--encoding", options.encoding,
                    "The charset of the files, whatever they say (see iconv -l)")
        ->type_name("CHARSET");
    command.add_flag("--all-findings", options.all_findings, "Do not fold repeated diagnostics");
    add_selection_options(command, options.selection);
}

void add_position_options(CLI::App& command, PositionChoice& choice) {
    add_source_options(command, choice.sources);
    add_number(command, "--game", choice.game, 1, INT_MAX, "N",
               "Which of the selected games, from 1");
    add_number(command, "--move", choice.move, 0, INT_MAX, "N",
               "The position after this many moves, not the last");
}

} // namespace hexarena
