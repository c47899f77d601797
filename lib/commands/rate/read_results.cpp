#include "lib/commands/rate/read_results.hpp"

#include <string>
#include <vector>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {

ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit) {
    return read_some_results(sources, visit, {});
}

ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit,
                              const UnratedGameVisitor& visit_unrated) {
    DiagnosticPrinter printer(!sources.source.all_findings);
    ReadResults read = read_results(sources, printer.sink(), visit, visit_unrated);
    printer.finish();
    if (read.results.games().empty() && read.tournaments.empty()) {
        const std::string why = left_out_note(read.results.left_out());
        if (why.empty() && read.exit_status != 0) {
            throw AlreadyReported();
        }
        throw Error("no games to rate" + (why.empty() ? "" : ". " + why));
    }
    return read;
}

ResultSources sources_for(ResultSources sources, const RatingOptions& options) {
    sources.results.needs_times = options.model == RatingModel::history;
    return sources;
}

void note_player_selection(const ResultSources& sources) {
    if (const std::vector<std::string>& players = sources.source.selection.players;
        !players.empty()) {
        print_notice("Note: --player kept only the games of " + some_of(players) +
                     ", so these ratings are fitted to those games alone. For the ratings of the "
                     "whole pool leave it out, or use hex-rate player NAME, hex-rate compare "
                     "--name NAME or hex-rate report --player NAME.");
    }
}

} // namespace hexarena
