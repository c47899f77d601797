#include "lib/commands/common/sources.hpp"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {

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

namespace {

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

ChosenGame choose_game(const PositionChoice& choice) {
    return read_chosen_game(choice, nullptr);
}

ChosenGame choose_game(const PositionChoice& choice, std::vector<Markup>& markup) {
    ChosenGame chosen = read_chosen_game(choice, &markup);
    std::erase_if(markup, [&](const Markup& mark) { return mark.move_count != chosen.move_count; });
    return chosen;
}

} // namespace hexarena
