#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "formats/games/losses.hpp"
#include "formats/games/target.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/edits.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {
namespace {

struct ConvertOptions {
    SourceOptions sources;
    Target target;
    OutputFile output;
    bool split = false;            ///< `output` is a folder, with one file for each game.
    std::vector<RecordEdit> edits; ///< Applied to every game, after the selection.
};

std::optional<std::string> write_or_report(const Target& target, const SourceGame& game,
                                           SourceReader& reader) {
    try {
        return target.write(game.parsed);
    } catch (const Error& error) {
        reader.report({.code = "cannot-hold",
                       .message = std::string(error.what()) + "; the game is left out",
                       .file = game.file,
                       .position = game.parsed.start,
                       .game = game.number});
        return std::nullopt;
    }
}

int convert_sources(ConvertOptions options) {
    Target& target = options.target;
    target.validate();
    options.sources.keep_positions = true;
    DiagnosticPrinter printer(!options.sources.all_findings);
    SourceReader reader(options.sources, printer.sink());
    Destination destination(target, options.output, games_kind(target.format), options.split,
                            options.sources.sources, std::cout);
    Losses losses(target);
    const auto convert = [&](const SourceGame& game) {
        for (const RecordEdit& edit : options.edits) {
            edit.apply(game.record);
        }
        if (const auto text = write_or_report(target, game, reader)) {
            destination.add(*text);
            losses.add(game.parsed);
            target.follows_empty_game = game.record.moves.empty() && !options.split;
        }
    };
    // A link in a folder can lead to the output, which shows only when it is opened.
    reader.read(convert, [&](const Input& input) {
        if (!input.path.empty()) {
            options.output.require_outside(input.path);
        }
        return false;
    });
    printer.finish();
    SourceSummary summary = reader.summary();
    // A run that only failed should not replace an earlier result with nothing.
    if (destination.count() > 0 || summary.errors == 0) {
        destination.commit();
    }
    if (const std::string lost = losses.describe(); !lost.empty()) {
        std::cerr << "warning: " << lost << " [lossy]\n";
    }
    summary.invalid = options.sources.keep_invalid ? 0 : summary.invalid;
    if (!summary.left_out().empty()) {
        std::cerr << "Wrote " << counted(destination.count(), "game")
                  << ". Left out: " << summary.left_out() << ".\n";
    }
    return summary.exit_status();
}

} // namespace

ToolCommand convert_command() {
    ToolCommand command("convert", 20, "Write games in another format",
                        "hex-record convert export.txt --to sgf -o games.sgf\n"
                        "hex-record convert games/ --player ada --unique --to jsonl\n"
                        "hex-record convert league.db --to sgf --split -o games/");
    auto& options = command.runs(convert_sources);
    add_source_options(command, options.sources);
    command
        .choice("--to", options.target.format, RecordFormat::sgf, record_format_names(),
                "The format to write")
        ->required();
    command.output("-o,--output", options.output, "Write to this file, not to standard output");
    command.flag("--split", options.split,
                 "Write a numbered file for each game into the folder -o");
    command.choice("--swap", options.target.swap, SwapForm::pieces, {"pieces", "sides"},
                   "How to write a swap in sgf and hexworld (default: pieces)");
    command.flag("--metadata", options.target.metadata,
                 "Add times, evaluations and the swap rule to jsonl");
    command.repeatable(
        "--set", "KEY=VALUE",
        "Set event, date, round, name, first or second in every game (repeatable)",
        [&](const std::string& text) { options.edits.push_back(parse_record_edit(text)); });
    command.flag("--keep-invalid", options.sources.keep_invalid, "Write games with errors too");
    return command;
}

} // namespace hexarena
