#include "tools/common/files/sources.hpp"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include <climits>
#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/options.hpp"

namespace hexarena {
namespace {

std::vector<Move> parse_position(std::string text) {
    std::ranges::replace(text, ',', ' ');
    try {
        return parse_moves(text);
    } catch (const Error& error) {
        throw UsageError(std::string("--position takes moves such as \"c2 f6\": ") + error.what());
    }
}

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
                                "Games of this player; * and ? are wildcards (repeatable)"),
             "NAME");
    in_group(command.add_option("--not-player", selection.not_players,
                                "Leave out the games of this player (repeatable)"),
             "NAME");
    in_group(command.add_option_function<std::string>(
                 "--board", set_size,
                 "Games on this board; also the board of move lists that name none"),
             "SIZE");
    in_group(command.add_option("--event", selection.events,
                                "Games whose event contains this text (repeatable)"),
             "TEXT");
    in_group(command.add_option("--not-event", selection.not_events,
                                "Leave out games whose event contains this text (repeatable)"),
             "TEXT");
    add_repeatable_option(
        command, "--position", "MOVES",
        "Games that reach this position, by any order of moves and in either rotation (repeatable)",
        [&selection](const std::string& text) {
            selection.positions.push_back(parse_position(text));
        })
        ->group("Selection");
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
    command.add_flag("--unique", selection.unique, "Keep only the fullest copy of each record")
        ->group("Selection");
}

/// Fills `markup` unless it is null. That takes a second replay of the game.
ChosenGame read_chosen_game(const PositionChoice& choice, std::vector<Markup>* markup) {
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
            chosen = {game.record, choice.move.value_or(game.record.moves.size()),
                      game.parsed.findings.first_error().empty() ? 0 : 1};
            if (markup != nullptr) {
                *markup = markup_of(game.parsed);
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
    add_choice(command, "--read-swap", options.read_swap, SwapForm::pieces, {"pieces", "sides"},
               "What a bare swap in a move list is (default: inferred, with a warning)");
    add_choice(command, "--read-rows", options.read_first_row, FirstRow::bottom, {"bottom", "top"},
               "Where row 1 is in the Chinese championship's records (default: inferred)");
    add_repeatable_option(command, "--alias", "OLD=NEW", "Take OLD's games as NEW's (repeatable)",
                          [&](const std::string& text) { add_alias(options.aliases, text); });
    add_repeatable_option(command, "--aliases", "FILE", "Read aliases from a file, one a line",
                          [&](const std::string& path) { read_aliases(options.aliases, path); });
    command.add_flag("--all-findings", options.all_findings,
                     "Show every diagnostic, not only the first few of each kind");
    add_selection_options(command, options.selection);
}

void add_position_options(CLI::App& command, PositionChoice& choice) {
    add_source_options(command, choice.sources);
    add_number(command, "--game", choice.game, 1, INT_MAX, "N",
               "Which of the selected games, from 1");
    add_number(command, "--move", choice.move, 0, INT_MAX, "N",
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

ChosenGame choose_game(const PositionChoice& choice) {
    return read_chosen_game(choice, nullptr);
}

ChosenGame choose_game(const PositionChoice& choice, std::vector<Markup>& markup) {
    ChosenGame chosen = read_chosen_game(choice, &markup);
    std::erase_if(markup, [&](const Markup& mark) { return mark.move_count != chosen.move_count; });
    return chosen;
}

} // namespace hexarena
