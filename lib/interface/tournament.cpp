#include "lib/interface/tournament.hpp"

#include "lib/event/run/run.hpp"
#include "lib/web/report/live_report.hpp"

namespace hexarena {

TournamentStatus Tournament::play(RunObserver& observer, const StopRequest& stop_request) const {
    const StopRequest never = [] { return Interrupts::Request::none; };
    const StopRequest& stop = stop_request ? stop_request : never;
    const TournamentConfig& config = setup_.config;
    Run run(setup_, observer, stop);
    std::optional<LiveReport> report;
    if (!config.report.empty()) {
        run.add_observer(
            report.emplace(config.database, config.report, config.shows_commands, observer));
    }
    TournamentStatus status = run.play();
    if (report) {
        report->finish(stop);
    }
    return status;
}

} // namespace hexarena
