#include "lib/event/status/overview.hpp"

#include <utility>

#include "lib/event/store/queries.hpp"

namespace hexarena {

Overview load_overview(Database& database, const Schedule& schedule) {
    Overview overview;
    database.transact([&](SQLite::Database&) {
        overview.rules = load_rules(database).value_or(TournamentRules());
        overview.players = load_players(database);
        overview.progress = load_progress(database, schedule, overview.rules.format);
        overview.faults = load_fault_counts(database);
    });
    overview.standings =
        compute_standings(schedule.ledger(), overview.rules.format, schedule.plan());
    return overview;
}

Overview OverviewReader::read() {
    Database database(database_, Database::Access::read);
    Overview overview;
    database.transact([&](SQLite::Database&) {
        const auto start = std::chrono::steady_clock::now();
        const std::string revision = load_revision(database);
        // A file that has been replaced may have fewer players than the schedule.
        const bool is_other =
            schedule_ && schedule_->ledger().player_count != std::ssize(load_players(database));
        if (revision != revision_ && (start >= next_load_ || is_other)) {
            TournamentState state = load_existing_state(database);
            schedule_.emplace(std::move(state.ledger), state.rules->format).replan();
            revision_ = revision;
            next_load_ = start + 5 * (std::chrono::steady_clock::now() - start);
        }
        overview = load_overview(database, *schedule_);
    });
    return overview;
}

} // namespace hexarena
