#include "lib/commands/rate/commands.hpp"
#include "lib/core/error.hpp"
#include "lib/rating/rating_notes.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {

ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit) {
    DiagnosticPrinter printer(!sources.source.all_findings);
    ReadResults read = read_results(sources, printer.sink(), visit);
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

} // namespace hexarena
