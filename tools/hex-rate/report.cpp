#include "lib/web/report/report.hpp"

#include <functional>

#include "formats/source/overwrite_checks.hpp"
#include "formats/source/read_results.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/web/report/game_digest.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/output.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

struct ReportRequest {
    ResultSources sources;
    RatingOptions rating;
    ReportOptions report;
    OutputFile output;
};

int write_report(const ReportRequest& request) {
    request.output.require_replaceable(report_kind(), request.sources.source.sources);
    ResultSources wanted = request.sources;
    wanted.results.assume_pairs |= request.report.sprt != SprtChoices();

    // The whole pool is rated, and --player only chooses whom the page is about.
    GameDigest digest(request.report.most_games);
    digest.focus_on(wanted.source.selection_after_aliases().players);
    wanted.source.selection.players.clear();
    ReadResults read =
        read_some_results(wanted, std::bind_front(&GameDigest::add, std::ref(digest)),
                          std::bind_front(&GameDigest::add_unrated, std::ref(digest)));
    if (const std::vector<std::string>& players = request.sources.source.selection.players;
        !players.empty() && digest.focus().empty()) {
        const std::string cause =
            "--player " + some_of(players) + " matches nobody with a rated game";
        if (read.tournaments.empty()) {
            throw Error("no games to rate: " + cause);
        }
        print_notice("Warning: " + cause + '.');
        request.output.require_nothing_to_lose();
        read.results = ResultSet();
    }
    write_output(request.output, make_report(read, digest, request.rating, request.report));
    return read.exit_status;
}

} // namespace

ToolCommand report_command() {
    ToolCommand command(
        "report", 60, "Write ratings, statistics and games as one HTML page",
        "hex-rate report league.db -o league.html\n"
        "hex-rate report games/ --min-games 20 --title 'Club ladder' -o ladder.html");
    auto& request = command.runs(write_report);
    command.output("-o,--output", request.output, "The page to write, or - for standard output")
        ->required();
    command.flag("--show-commands", request.report.shows_commands,
                 "Also show the engines' command lines and set-up");
    command.option("--title", request.report.title, "TEXT",
                   "The heading (default: the event's name)");
    command.number("--max-games", request.report.most_games, 0, 1'000'000'000, "N",
                   "List only the last N games (default: as many as fit about 12 MB)");
    add_rating_options(command, request.rating, request.sources.source);
    add_step_options(command, request.report.history);
    add_hypothesis_options(command, request.report.sprt);
    add_result_options(command, request.sources);
    return command;
}

} // namespace hexarena
