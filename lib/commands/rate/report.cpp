#include "lib/web/report/report.hpp"

#include <filesystem>
#include <functional>
#include <iostream>
#include <utility>

#include "formats/source/overwrite_checks.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/commands/common/output.hpp"
#include "lib/commands/rate/commands.hpp"
#include "lib/commands/rate/read_results.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/read_results.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "lib/web/report/game_digest.hpp"

namespace hexarena {

int write_report(const ResultSources& sources, const RatingOptions& rating,
                 const ReportOptions& options, const OutputFile& output) {
    output.require_replaceable(report_kind(), sources.source.sources);
    ResultSources wanted = sources_for(sources, rating);
    wanted.results.assume_pairs |= options.sprt != SprtChoices();

    // The whole pool is rated, and --player only chooses whom the page is about.
    GameDigest digest(options.most_games);
    digest.focus_on(wanted.source.selection_after_aliases().players);
    wanted.source.selection.players.clear();
    ReadResults read =
        read_some_results(wanted, std::bind_front(&GameDigest::add, std::ref(digest)),
                          std::bind_front(&GameDigest::add_unrated, std::ref(digest)));
    if (const std::vector<std::string>& players = sources.source.selection.players;
        !players.empty() && digest.focus().empty()) {
        const std::string cause =
            "--player " + some_of(players) + " matches nobody with a rated game";
        if (read.tournaments.empty()) {
            throw Error("no games to rate: " + cause);
        }
        print_notice("Warning: " + cause + '.');
        output.require_nothing_to_lose();
        read.results = ResultSet();
    }
    write_output(output, make_report(read, digest, rating, options), std::cout);
    return read.exit_status;
}

} // namespace hexarena
