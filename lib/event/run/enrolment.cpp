#include "lib/event/run/enrolment.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/program.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/run/identity_files.hpp"
#include "lib/event/run/resume_checks.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/tuning_values.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

/// Until a game has been played, a new line-up is paired afresh.
std::vector<int> restart_with(const std::vector<PlayerId>& lineup, Ledger& ledger) {
    return std::exchange(ledger.lineup, lineup) == lineup ? std::vector<int>() : ledger.apply({});
}

void drop_outdated_probes(const TuneSettings& tune, bool has_changed, TournamentState& state) {
    if (has_changed || (state.rules && state.rules->format.tune.parameters != tune.parameters)) {
        state.ledger.probes.clear();
        state.ledger.tuned_values.clear();
    }
}

/// An engine as it is now, beside what is stored of it.
struct Examination {
    std::optional<std::string> failure; ///< If this is set, the rest is not.
    Contestant contestant;
    Facts identity;
    std::vector<std::string> changes; ///< None if nothing is stored.
};

/// Before inputs were recorded, submissions had no limits by default. Getting them is no change.
Facts comparable_identity(Facts now, const PlayerConfig& player, const PlayerVersion& stored) {
    if (!stored.inputs && !player.submission.empty()) {
        for (const char* key : {"sandbox", "pause", "ram_mb", "max_processes"}) {
            std::erase_if(now, [&](const auto& fact) {
                return fact.first == key && fact_named(key, stored.identity).empty();
            });
        }
    }
    return now;
}

Examination examine(const PlayerConfig& player, const TournamentConfig& config,
                    const PlayerVersion& stored, bool has_played, InputFinder& finder) {
    Examination found{.contestant = {player.entrant, config.time_of(player)}};
    Contestant& contestant = found.contestant;
    found.failure = locate_entrant(player, contestant.entrant);
    if (found.failure) {
        return found;
    }
    found.identity = identity_facts(player, contestant.time, contestant.entrant.sha256);
    if (!stored.identity.empty()) {
        found.changes =
            changed_facts(stored.identity, comparable_identity(found.identity, player, stored));
    }
    try {
        if (stored.inputs) {
            contestant.inputs = finder.find_again(player, *stored.inputs);
            std::ranges::move(changed_inputs(*stored.inputs, contestant.inputs),
                              std::back_inserter(found.changes));
        }
        contestant.has_new_inputs = !stored.inputs || !has_played || !found.changes.empty();
        if (contestant.has_new_inputs) {
            contestant.inputs = finder.find(player);
        }
    } catch (const Error& error) {
        found.failure = error.what();
    }
    return found;
}

/// Whether an engine can be found, and is not as it was stored.
bool was_corrected(const PlayerConfig& player, const TournamentConfig& config,
                   const PlayerVersion& stored, InputFinder& finder) {
    const Examination found = examine(player, config, stored, true, finder);
    return !found.failure && (stored.identity.empty() || !found.changes.empty());
}

/// A missing program is probably a slip, unless it is an entrant's own or its build has failed.
void refuse_slip_in_file(const PlayerConfig& player, const TournamentConfig& config,
                         const std::string& failure) {
    if (!config.on_failure && player.matched_path.empty() && player.failure.empty()) {
        throw UsageError(fmt::format("the engine {} cannot play: {}",
                                     in_quotes(player.entrant.engine.name), failure));
    }
}

bool is_withdrawn(PlayerId player, const Ledger& ledger) {
    return std::ranges::count(ledger.withdrawn, player) > 0;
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

std::set<PlayerId> find_changed_engines(const TournamentConfig& config,
                                        const TournamentState& state) {
    const std::set<PlayerId> have_played = players_with_games(state.ledger);
    InputFinder finder(config);
    std::set<PlayerId> changed;
    for (const PlayerConfig& player : config.players) {
        const auto id = state.find_player(player.entrant.engine.name);
        if (id && have_played.contains(*id) && !is_withdrawn(*id, state.ledger) &&
            !examine(player, config, state.players[*id].version, true, finder).changes.empty()) {
            changed.insert(*id);
        }
    }
    return changed;
}

Enrolment enrol(const TournamentConfig& config, bool accept_changes, TournamentState& state,
                const std::set<PlayerId>& replayed) {
    Enrolment enrolment;
    std::vector<std::string> changes;
    if (state.rules) {
        changes = changed_rules(*state.rules, config.rules);
    }
    const std::size_t changed_rule_count = changes.size();
    const std::set<PlayerId> have_played = players_with_games(state.ledger);
    InputFinder finder(config);
    std::vector<PlayerId> lineup;
    for (const PlayerConfig& player : config.players) {
        require_known_protocol(player.entrant.engine);
        const std::string& name = player.entrant.engine.name;
        const PlayerId id = state.find_player(name).value_or(state.ledger.player_count);
        lineup.push_back(id);
        if (id == state.ledger.player_count) {
            ++state.ledger.player_count;
            state.players.push_back({name});
        }
        PlayerVersion& version = state.players[id].version;
        if (is_withdrawn(id, state.ledger)) {
            if (!player.submission.empty() && was_corrected(player, config, version, finder)) {
                enrolment.notes.push_back(fmt::format(
                    "{} has changed, but stays withdrawn until hex-tourney withdraw --undo.",
                    in_quotes(name)));
            }
            continue;
        }
        state.players[id].place = player.place;
        // Until an engine has played there is nothing that a change could be mixed with.
        const bool has_played = have_played.contains(id) && !replayed.contains(id);
        Examination found = examine(player, config, version, has_played, finder);
        if (found.failure) {
            refuse_slip_in_file(player, config, *found.failure);
            enrolment.missing[id] = *found.failure;
            continue;
        }
        for (const std::string& change : found.changes) {
            const std::string line = fmt::format("engine {}: {}", in_quotes(name), change);
            enrolment.changes[id].push_back(line);
            if (has_played) {
                changes.push_back(line);
            }
        }
        if (version.identity.empty() || !found.changes.empty()) {
            enrolment.unchecked.push_back(id);
        }
        version.program = found.contestant.entrant.engine.launch.arguments.front();
        version.identity = found.identity;
        version.inputs = inputs_text(found.contestant.inputs);
        enrolment.contestants[id] = std::move(found.contestant);
    }
    if (state.rules) {
        require_compatible_format(state.rules->format.kind, config.rules.format.kind);
    }
    if (have_played.empty()) {
        enrolment.dropped_matches = restart_with(lineup, state.ledger);
        drop_outdated_probes(config.rules.format.tune, !replayed.empty(), state);
    } else {
        require_same_structure(state, config.rules.format, lineup);
        if (!changes.empty() && !accept_changes) {
            refuse_changes(changes, changes.size() > changed_rule_count);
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
        for (const auto& [id, changes] : enrolment.changes) {
            outdate_games_in_progress(database, id);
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
