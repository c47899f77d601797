#include "tools/common/files/sources.hpp"

#include <algorithm>
#include <iostream>

#include <climits>
#include <fmt/format.h>

#include "formats/games/sgf/annotations.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/source/typed_moves.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "tools/common/diagnostic_printer.hpp"

namespace hexarena {
namespace {

void add_selection_options(ToolCommand& command, Selection& selection) {
    command.app()->option_defaults()->group("Selection");
    command.option("--player", selection.players, "NAME",
                   "Games of this player; * and ? are wildcards (repeatable)");
    command.option("--not-player", selection.not_players, "NAME",
                   "Leave out the games of this player (repeatable)");
    const auto set_size = [&](const std::string& text) {
        selection.size = parse_board_option(text);
    };
    command.text("--board", "SIZE",
                 "Games on this board; also the board of move lists that name none", set_size);
    command.option("--event", selection.events, "TEXT",
                   "Games whose event contains this text (repeatable)");
    command.option("--not-event", selection.not_events, "TEXT",
                   "Leave out games whose event contains this text (repeatable)");
    command.repeatable(
        "--position", "MOVES",
        "Games that reach this position, by any order of moves and in either rotation (repeatable)",
        [&](const std::string& text) {
            selection.positions.push_back(
                parse_typed_moves(text, R"(--position takes moves such as "c2 f6")"));
        });
    const auto set_date = [&](const std::string& day) { selection.since = selection.until = day; };
    command.text("--date", "DATE", "Games of this year, month or day: YYYY[-MM[-DD]]", set_date);
    command.option("--since", selection.since, "DATE", "Games of this date or later")
        ->excludes("--date");
    command.option("--until", selection.until, "DATE", "Games of this date or earlier")
        ->excludes("--date");
    command
        .option("--result", selection.results, "WORD",
                "first, second, decided, unfinished, or a reason such as time (repeatable)")
        ->delimiter(',');
    command.number("--min-moves", selection.least_moves, 0, 1'000'000, "N",
                   "Games of at least this many moves");
    command.number("--min-rating", selection.least_rating, -1e5, 1e5, "ELO",
                   "Games whose players both have this rating in hex-rate table of the sources");
    command.flag("--unique", selection.unique,
                 "Keep one copy of each record, with the names and comments of all");
    command.app()->option_defaults()->group(command.find("--help")->get_group());
}

} // namespace

BoardSize parse_board_option(const std::string& text) {
    const std::optional<BoardSize> size = parse_board_size(text);
    if (!size) {
        throw UsageError("--board takes N or COLUMNSxROWS, each 1 to 63, not \"" + text + '"');
    }
    return *size;
}

void add_source_options(ToolCommand& command, SourceOptions& options) {
    options.notify = print_notice;
    command
        .option("SOURCE", options.sources, "",
                "A file, folder, archive, tournament database, board URL, or - for standard input")
        ->required();
    command.option("--encoding", options.encoding, "CHARSET",
                   "The charset of the files, whatever they say (see iconv -l)");
    command.choice("--read-swap", options.read_swap, SwapForm::pieces, {"pieces", "sides"},
                   "What a bare swap in a move list is (default: inferred, with a warning)");
    command.choice("--read-rows", options.read_first_row, FirstRow::bottom, {"bottom", "top"},
                   "Where row 1 is in the Chinese championship's records (default: inferred)");
    command.choice("--read-cells", options.read_cells, CellNotation::names, {"names", "numbers"},
                   "With --board: a number is the cell row x columns + column, from 0");
    command.flag("--assume-hex", options.assumes_hex, "Read SGF that looks like Go as Hex");
    command.choice("--line", options.line, GameLine::main, {"main", "longest"},
                   "Which branch of an SGF tree is the game (default: main)");
    command.choice("--dates", options.date_order, DateOrder::day_first, {"dmy", "mdy"},
                   "The order of day and month in dates like 01/02/2024");
    command.repeatable("--alias", "OLD=NEW", "Take OLD's games as NEW's (repeatable)",
                       [&](const std::string& text) { options.take_alias(text); });
    // Unlike a `repeatable` option, this one acts after `--encoding` wherever it stands.
    command
        .option("--aliases", command.keep<std::vector<std::string>>(), "FILE",
                "Read aliases from a file, one a line")
        ->each([&](const std::string& path) { options.read_aliases(path); });
    command
        .option("--corrections", command.keep<std::vector<std::string>>(), "FILE",
                "Apply a sheet of names, winners and dates; see hex-record corrections")
        ->each([&](const std::string& path) { options.read_corrections(path); });
    command.flag("--all-findings", options.all_findings,
                 "Show every diagnostic, not only the first few of each kind");
    add_selection_options(command, options.selection);
}

void add_edit_option(ToolCommand& command, RecordEdit& edit) {
    command.repeatable(
        "--set", "KEY=VALUE",
        "Set first, second, winner, date, event, round or name in every game (repeatable)",
        [&](const std::string& text) { edit.take(text); });
}

void add_position_options(ToolCommand& command, PositionChoice& choice) {
    add_source_options(command, choice.sources);
    command.number("--game", choice.game, 1, INT_MAX, "N", "Which of the selected games, from 1");
    command.number("--move", choice.move, 0, INT_MAX, "N",
                   "The position after this many moves, not the last");
}

SourceSummary read_sources(const SourceOptions& options, const SourceReader::GameVisitor& visit) {
    DiagnosticPrinter printer(!options.all_findings);
    SourceReader reader(options, printer.sink());
    reader.read(visit);
    printer.finish();
    if (const std::string left_out = reader.summary().left_out(); !left_out.empty()) {
        std::cerr << "Left out: " << left_out << ".\n";
    }
    return reader.summary();
}

ChosenGame choose_game(const PositionChoice& choice, std::vector<Markup>* markup) {
    SourceOptions options = choice.sources;
    options.keep_positions = options.keep_invalid = true;
    const std::size_t wanted = choice.game.value_or(1);
    std::size_t count = 0;
    std::optional<ChosenGame> chosen;
    DiagnosticPrinter printer(!options.all_findings);
    std::vector<Diagnostic> findings;
    SourceReader reader(options, [&](const Diagnostic& finding) {
        if (finding.game == 0 || finding.code == "other-game") {
            printer.print(finding);
        } else {
            findings.push_back(finding);
        }
    });
    reader.read([&](const SourceGame& game) {
        if (++count == wanted) {
            std::ranges::for_each(findings, printer.sink());
            if (game.parsed.is_damaged() || game.parsed.findings.has(checks::bad_size)) {
                throw Error(fmt::format("game {} is too damaged to show", wanted));
            }
            const bool is_valid = game.parsed.findings.first_error().empty();
            chosen = {game.record,
                      choice.move.value_or(game.record.moves.size()),
                      is_valid ? 0 : 1,
                      is_valid ? annotated_sgf(game.parsed) : "",
                      {game.file, game.number}};
            if (markup != nullptr) {
                *markup = markup_of(game.parsed);
                std::erase_if(*markup, [&](const Markup& mark) {
                    return mark.move_count != chosen->move_count;
                });
            }
        } else if (count > wanted) {
            std::cerr << "This is the first of several games; --game N chooses another.\n";
        }
        findings.clear();
        if (count > wanted || (chosen && choice.game)) {
            reader.stop();
        }
    });
    printer.finish();
    if (count == 0) {
        reader.summary().fail_for_lack_of_games();
    }
    if (!chosen) {
        throw UsageError(fmt::format("--game {} is beyond the {} found", wanted,
                                     counted(std::int64_t(count), "game")));
    }
    if (chosen->move_count > chosen->record.moves.size()) {
        throw UsageError(fmt::format("--move {} is beyond the game's {}", chosen->move_count,
                                     counted(std::ssize(chosen->record.moves), "move")));
    }
    return *chosen;
}

} // namespace hexarena
