#include "lib/tournament/enrolment.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "lib/config/engine_settings.hpp"
#include "lib/core/error.hpp"
#include "lib/engine/program.hpp"
#include "lib/engine/protocols.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/process/program_file.hpp"
#include "lib/store/tuning_values.hpp"
#include "lib/store/writer.hpp"
#include "lib/tournament/identity_files.hpp"
#include "lib/tournament/resume_checks.hpp"

namespace hexarena {
namespace {

/// Until a game has been played, a new line-up is paired afresh.
std::vector<int> restart_with(const std::vector<PlayerId>& lineup, Ledger& ledger) {
    return std::exchange(ledger.lineup, lineup) == lineup ? std::vector<int>() : ledger.apply({});
}

void drop_outdated_probes(const TuneSettings& tune, TournamentState& state) {
    if (state.rules && state.rules->format.tune.parameters != tune.parameters) {
        state.ledger.probes.clear();
        state.ledger.tuned_values.clear();
    }
}

} // namespace

std::set<PlayerId> players_with_games(const Ledger& ledger) {
    std::set<PlayerId> players;
    for (const Match& match : ledger.matches()) {
        if (match.played() > 0) {
            players.insert({match.a, *match.b});
        }
    }
    return players;
}

std::optional<std::string> locate_entrant(const PlayerConfig& player, Entrant& entrant) {
    if (!player.failure.empty()) {
        return player.failure;
    }
    try {
        if (!entrant.human) {
            locate_engine(entrant.engine, player.base_folder);
            find_identity_files(player, entrant);
            entrant.sha256 = sha256_of(identity_files(entrant));
        }
    } catch (const Error& error) {
        return error.what();
    }
    return std::nullopt;
}

Enrolment enrol(const TournamentConfig& config, bool accept_changes, TournamentState& state) {
    Enrolment enrolment;
    std::vector<std::string> changes;
    if (state.rules) {
        changes = changed_rules(*state.rules, config.rules);
    }
    const std::set<PlayerId> have_played = players_with_games(state.ledger);
    std::vector<PlayerId> lineup;
    for (const PlayerConfig& player : config.players) {
        require_known_protocol(player.entrant.engine);
        const std::string& name = player.entrant.engine.name;
        const PlayerId id = state.find_player(name).value_or(state.ledger.player_count);
        lineup.push_back(id);
        if (std::ranges::count(state.ledger.withdrawn, id) > 0) {
            continue;
        }
        if (id == state.ledger.player_count) {
            ++state.ledger.player_count;
            state.players.push_back({name});
        }
        state.players[id].place = player.place;
        Contestant contestant{player.entrant, config.time_of(player)};
        if (const auto cause = locate_entrant(player, contestant.entrant)) {
            // Any other missing program is probably a slip in the file.
            const bool is_entrants_fault = !player.matched_path.empty() || !player.failure.empty();
            if (!config.on_failure && !is_entrants_fault) {
                throw UsageError(
                    fmt::format("the engine {} cannot play: {}", in_quotes(name), *cause));
            }
            enrolment.missing[id] = *cause;
            continue;
        }
        const Facts identity = identity_facts(player, contestant.time, contestant.entrant.sha256);
        PlayerVersion& version = state.players[id].version;
        // Until an engine has played there is nothing that a change could be mixed with.
        if (have_played.contains(id)) {
            for (const std::string& change : changed_facts(version.identity, identity)) {
                changes.push_back(fmt::format("engine {}: {}", in_quotes(name), change));
            }
        }
        version.program = contestant.entrant.engine.launch.arguments.front();
        if (std::exchange(version.identity, identity) != identity) {
            enrolment.unchecked.push_back(id);
        }
        enrolment.contestants[id] = std::move(contestant);
    }

    if (state.rules) {
        require_compatible_format(state.rules->format.kind, config.rules.format.kind);
    }
    if (have_played.empty()) {
        enrolment.dropped_matches = restart_with(lineup, state.ledger);
        drop_outdated_probes(config.rules.format.tune, state);
    } else {
        require_same_structure(state, config.rules.format, lineup);
        if (!changes.empty() && !accept_changes) {
            refuse_changes(changes);
        }
        for (const std::string& change : changes) {
            enrolment.events.push_back("Accepted a change of " + change);
        }
    }
    state.rules = config.rules;
    state.ledger.change_lineup(lineup);
    return enrolment;
}

void save_enrolment(Database& database, const TournamentState& state, const Enrolment& enrolment) {
    database.transact([&](SQLite::Database&) {
        save_rules(database, *state.rules);
        for (PlayerId id = 0; id < std::ssize(state.players); ++id) {
            save_player(database, id, state.players[id]);
        }
        save_lineup(database, state.ledger.lineup);
        save_departures(database, state.ledger);
        save_matches(database, state.ledger, enrolment.dropped_matches);
        save_tuning_values(database, state.ledger);
        for (const std::string& event : enrolment.events) {
            save_event(database, event);
        }
    });
}

} // namespace hexarena
