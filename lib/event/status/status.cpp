#include "lib/event/status/status.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>
#include <range/v3/numeric/accumulate.hpp>

#include "lib/event/schedule/schedule.hpp"
#include "lib/event/schedule/sprt_pairing.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

int TournamentStatus::undecided() const {
    return ranges::accumulate(ledger.matches(), 0, std::plus(), &Match::undecided);
}

TournamentStatus load_status(Database& database) {
    TournamentStatus status;
    database.transact(
        [&](SQLite::Database&) { status = load_status(database, load_existing_state(database)); });
    return status;
}

TournamentStatus load_status(Database& database, TournamentState state) {
    TournamentStatus status = load_standings(database, std::move(state));
    ResultSet results;
    database.transact([&](SQLite::Database&) {
        status.tallies = load_tallies(database);
        status.events = load_events(database);
        read_traced_results(database, [&](const TracedResult& game) {
            results.add_traced(game.record, game.trace, game.length);
        });
    });
    status.ratings = rate(results);
    return status;
}

TournamentStatus load_standings(Database& database, TournamentState state) {
    TournamentStatus status;
    status.rules = *state.rules;
    status.players = std::move(state.players);

    Schedule schedule(std::move(state.ledger), status.rules.format);
    schedule.replan();
    status.ledger = schedule.ledger();
    status.plan = schedule.plan();
    status.games_played = schedule.games_played();
    status.games_left = schedule.games_left();
    status.standings = compute_standings(status.ledger, status.rules.format, status.plan);
    Title title = find_champions(schedule, status.rules.format, status.standings);
    status.champions = std::move(title.champions);
    status.why_no_champion = title.cause;
    status.rounds = list_rounds(schedule, status.rules.format.kind);
    status.suspended = std::move(state.suspended);
    status.database = database.path();
    status.progress = load_progress(database, schedule, status.rules.format);

    status.wins.assign(status.players.size(),
                       std::vector<std::optional<int>>(status.players.size()));
    for (const Match& match : status.ledger.matches()) {
        if (match.played() > 0) {
            for (const auto& [own, rival] : match.both_ways()) {
                status.wins[own][rival] = status.wins[own][rival].value_or(0) + match.wins_of(own);
            }
        }
    }
    return status;
}

std::string describe_tournament(const TournamentRules& rules) {
    const std::string variant = to_string(rules.rules.variant);
    return fmt::format("{} ({}, {}, {}{})", rules.name.empty() ? "Tournament" : rules.name,
                       name_of(rules.format.kind), to_string(rules.rules.size),
                       rules.rules.allows_swap() ? "swap" : "no swap",
                       variant.empty() ? "" : ", " + variant);
}

PairCounts all_sprt_pairs(const TournamentStatus& status) {
    SequentialTest test(status.rules.format.sprt);
    for (const PlayedPair& pair : sprt_pairs(status.ledger, status.ledger.lineup[0])) {
        test.add(pair);
    }
    return test.all();
}

bool has_points_that_decide_nothing(const TournamentStatus& status) {
    return std::ranges::any_of(status.standings, [](const Standing& line) {
        return line.rank > 0 && line.deciding_points != line.points;
    });
}

std::string shown_name(const TournamentStatus& status, PlayerId player) {
    const std::string& name = status.players[player].name;
    if (status.ledger.is_active(player)) {
        return name;
    }
    return name + (status.ledger.roster().is_annulled(player) ? " (annulled)" : " (withdrawn)");
}

} // namespace hexarena
