#include "tools/hex-rate/read_results.hpp"

#include <string>
#include <vector>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/options.hpp"

namespace hexarena {

void add_result_options(CLI::App& command, ResultSources& sources) {
    add_source_options(command, sources.source);
    command.add_flag("--paired", sources.results.assume_pairs,
                     "Unmarked games came in opening pairs: each with the next in the other seats");
    command.add_flag("--keep-repeats", sources.keep_repeats,
                     "Count duplicate records and copies of games every time");
    add_choice(command, "--dates", sources.date_order, DateOrder::day_first, {"dmy", "mdy"},
               "The order of day and month in CSV dates like 01/02/2024");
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
