#include "tools/hex-rate/options.hpp"

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/diagnostic_printer.hpp"

namespace hexarena {

ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit,
                              const UnratedGameVisitor& visit_unrated) {
    DiagnosticPrinter printer(!sources.source.all_findings);
    ReadResults read = read_results(sources, printer.sink(), visit, visit_unrated);
    printer.finish();
    require_games_to_rate(read);
    return read;
}

void add_step_options(ToolCommand& command, HistoryOptions& options) {
    command.text("--by", "PERIOD|N",
                 "Step by day, week, month, quarter or year, or by N games (default: as fits)",
                 [&](const std::string& text) {
                     options.period = parse_period(text);
                     options.games_per_step = parse_number<int>(text).value_or(0);
                     if (!options.period && options.games_per_step < 1) {
                         throw UsageError("--by takes day, week, month, quarter, year or a "
                                          "number of games");
                     }
                 });
    command.number("--window", options.window, 1, 1'000'000, "N",
                   "Rate each step on the games of the last N steps (default: all before)");
}

void add_rating_request(ToolCommand& command, RatingRequest& request) {
    command.table_format(request.format);
    add_rating_options(command, request.rating, request.sources.source);
    add_result_options(command, request.sources);
}

ReadResults read_for_rating(const RatingRequest& request, const RatedGameVisitor& visit) {
    ReadResults read = read_some_results(request.sources, visit);
    if (const std::vector<std::string>& players = request.sources.source.selection.players;
        !players.empty()) {
        print_notice("Note: --player kept only the games of " + some_of(players) +
                     ", so these ratings are fitted to those games alone. For the ratings of the "
                     "whole pool leave it out, or use hex-rate player NAME, hex-rate compare "
                     "--name NAME or hex-rate report --player NAME.");
    }
    return read;
}

} // namespace hexarena
