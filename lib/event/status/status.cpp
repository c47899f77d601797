#include "lib/event/status/status.hpp"

#include <algorithm>

#include "lib/event/store/reader.hpp"

namespace hexarena {
namespace {

EventState state_during(const std::optional<RunState>& run) {
    if (!run) {
        return EventState::stopped;
    }
    return run->is_paused ? EventState::paused : EventState::running;
}

int played_wins(const Match& match, PlayerId player) {
    const GameScore win = player == match.a ? GameScore::a_won : GameScore::b_won;
    const auto is_won = [&](int number) { return match.score(number) == win; };
    return match.wins_of(player) -
           static_cast<int>(std::ranges::count_if(match.entered_forfeits(), is_won));
}

EventProgress load_progress(Database& database, const Schedule& schedule,
                            const EventStandings& event, const std::optional<RunState>& run) {
    EventProgress progress{event.is_complete() ? EventState::finished : state_during(run)};
    if (progress.state == EventState::running && !event.is_open_ended() &&
        event.games_played > run->games_before) {
        progress.time_left = Seconds(std::chrono::system_clock::now() - run->since) *
                             event.games_left / (event.games_played - run->games_before);
    }
    for (GameInProgress& game : load_games_in_progress(database)) {
        if (!run) {
            game.activity = GameActivity::interrupted;
            game.away.reset();
        }
        if (game.activity != GameActivity::interrupted ||
            (game.fixture.match < std::ssize(schedule.ledger().matches()) &&
             schedule.wants(game.fixture))) {
            progress.playing.push_back(std::move(game));
        } else {
            progress.dropped.push_back(std::move(game));
        }
    }
    return progress;
}

Schedule load_schedule(Database& database, std::optional<Ledger> ledger) {
    if (!ledger) {
        ledger = load_existing_state(database).ledger;
    }
    Schedule schedule = load_rules(database).value().schedule(std::move(*ledger));
    schedule.replan();
    return schedule;
}

TournamentStatus standings_during(const std::optional<RunState>& run, Database& database,
                                  const Schedule& schedule) {
    TournamentStatus status;
    database.transact([&](SQLite::Database&) {
        status = {{schedule, load_players(database)},
                  load_rules(database).value_or(TournamentRules()),
                  database.path()};
        status.progress = load_progress(database, schedule, status, run);
        status.suspended = load_suspensions(database);
        status.faults = load_fault_counts(database);
    });
    return status;
}

} // namespace

std::string_view name_of(EventState state) {
    constexpr std::array<std::string_view, 4> names{"stopped", "running", "paused", "finished"};
    return names[static_cast<std::size_t>(state)];
}

TournamentStatus load_status(Database& database, std::optional<Ledger> ledger) {
    TournamentStatus status;
    ResultSet results;
    database.transact([&](SQLite::Database&) {
        status = load_standings(database, std::move(ledger));
        status.tallies = load_tallies(database);
        status.events = load_events(database);
        status.start_failures = load_start_failures(database);
        read_stored_results(database, [&](GameRecord&& record) { results.add(record); });
    });
    results.use_anchors(status.rules.anchors);
    status.ratings = rate(results);
    status.wins.assign(status.players.size(),
                       std::vector<std::optional<int>>(status.players.size()));
    for (const Match& match : status.ledger.matches()) {
        if (match.played() > std::ssize(match.entered_forfeits())) {
            for (const auto& [own, rival] : match.both_ways()) {
                status.wins[own][rival] =
                    status.wins[own][rival].value_or(0) + played_wins(match, own);
            }
        }
    }
    return status;
}

TournamentStatus load_standings(Database& database, std::optional<Ledger> ledger) {
    TournamentStatus status;
    database.transact([&](SQLite::Database&) {
        status = load_standings(database, load_schedule(database, std::move(ledger)));
    });
    return status;
}

TournamentStatus load_standings(Database& database, const Schedule& schedule) {
    return standings_during(RunWatch(database.path()).look(), database, schedule);
}

std::vector<std::string> leaders_of(const TournamentStatus& status) {
    std::vector<std::string> names;
    if (status.format->traits().is_experiment || status.games_played == 0) {
        return names;
    }
    for (const Standing& line : status.standings) {
        if (status.is_complete() ? std::ranges::count(status.champions, line.player) > 0
                                 : line.rank == 1 && status.ledger.is_active(line.player)) {
            names.push_back(status.players[line.player].name);
        }
    }
    return names;
}

const TournamentStatus& StandingsReader::read() {
    const std::optional<RunState> run = run_.look();
    Database database(database_, Database::Access::read);
    database.transact([&](SQLite::Database&) {
        const auto start = std::chrono::steady_clock::now();
        if (const std::string revision = load_revision(database);
            revision != revision_ && start >= next_load_) {
            schedule_ = load_schedule(database, std::nullopt);
            status_ = standings_during(run, database, *schedule_);
            revision_ = revision;
            next_load_ = start + 5 * (std::chrono::steady_clock::now() - start);
        } else {
            status_.progress = load_progress(database, *schedule_, status_, run);
        }
    });
    return status_;
}

} // namespace hexarena
