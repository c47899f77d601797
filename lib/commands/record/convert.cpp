#include <iostream>
#include <optional>
#include <string>

#include "formats/games/losses.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/commands/common/output.hpp"
#include "lib/commands/record/commands.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {
namespace {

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

} // namespace

int convert_sources(ConvertOptions options, std::ostream& out) {
    Target& target = options.target;
    target.validate();
    options.sources.keep_positions = true;
    DiagnosticPrinter printer(!options.sources.all_findings);
    SourceReader reader(options.sources, printer.sink());
    Destination destination(target, options.output, games_kind(target.format), options.split,
                            options.sources.sources, out);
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
    for (const auto& [name, alias] : options.sources.aliases) {
        if (!reader.used_aliases().contains(name)) {
            print_notice("warning: no player is called " + in_quotes(name) + ", who has an alias");
        }
    }
    summary.invalid = options.sources.keep_invalid ? 0 : summary.invalid;
    if (!summary.left_out().empty()) {
        std::cerr << "Wrote " << counted(destination.count(), "game")
                  << ". Left out: " << summary.left_out() << ".\n";
    }
    return summary.exit_status();
}

} // namespace hexarena
