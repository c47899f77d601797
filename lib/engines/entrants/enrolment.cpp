#include "lib/engines/entrants/enrolment.hpp"

#include <fmt/format.h>

#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/entrants/builds.hpp"
#include "lib/engines/entrants/identity_files.hpp"
#include "lib/engines/entrants/sandbox_views.hpp"
#include "lib/engines/program.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/config/reference_scale.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/writer.hpp"
#include "lib/event/terms/in_process.hpp"

namespace hexarena {
namespace {

/// Until a game has been played, a new line-up is paired afresh.
std::vector<int> restart_with(const std::vector<PlayerId>& lineup, Ledger& ledger) {
    return std::exchange(ledger.lineup, lineup) == lineup ? std::vector<int>() : ledger.apply({});
}

/// An engine as it is now, beside what is stored of it.
struct Examination {
    std::optional<std::string> failure; ///< If this is set, the rest is not.
    Contestant contestant;
    Facts identity;
    std::vector<Change> changes; ///< None if nothing is stored.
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
        throw UsageError(describe_failure(player.entrant.engine.name, failure));
    }
}

bool is_marked(const PlayerConfig& player, const TournamentConfig& config) {
    return config.rules.format->traits().gives_marks && !player.course.reference;
}

/// The engines in the line-up that have played, and are no longer what they were then.
std::set<PlayerId> find_changed_engines(const TournamentConfig& config,
                                        const TournamentState& state) {
    const std::set<PlayerId> have_played = state.ledger.players_with_games();
    InputFinder finder(config);
    std::set<PlayerId> changed;
    for (const PlayerConfig& player : config.players) {
        const auto id = state.find_player(player.entrant.engine.name);
        if (!id || !have_played.contains(*id) || state.ledger.is_withdrawn(*id)) {
            continue;
        }
        // A submission that no longer starts must not keep the mark of the one that it replaced.
        const Examination found = examine(player, config, state.players[*id].version, true, finder);
        if (!found.changes.empty() || (found.failure && is_marked(player, config))) {
            changed.insert(*id);
        }
    }
    return changed;
}

/// A game cannot go on with another clock. Otherwise it does if the organiser has accepted the
/// change, or has moved an engine that is expected to come and go.
void note_whether_games_go_on(PlayerId id, const PlayerConfig& player,
                              const EntrantOptions& options, Enrolment& enrolment) {
    const auto changes = enrolment.changes.find(id);
    const auto has_changed = [&](std::string_view setting) {
        return std::ranges::count(changes->second, setting, &Change::setting) > 0;
    };
    if (changes == enrolment.changes.end() || has_changed("time") ||
        options.load_without_games_of) {
        return;
    }
    if (player.entrant.reconnect > Seconds(0) && has_changed("command")) {
        enrolment.moved.insert(id);
    }
    if (options.on_change == OnChange::accept || enrolment.moved.contains(id)) {
        enrolment.going_on.insert(id);
    }
}

/// Gives each player its number and its present version, and returns the line-up. The changes of
/// engines whose games count are added to `changes`.
std::vector<PlayerId> enrol_players(const TournamentConfig& config, const EntrantOptions& options,
                                    TournamentState& state, Enrolment& enrolment,
                                    std::vector<Change>& changes, const NoticeSink& notify) {
    const std::set<PlayerId> have_played = state.ledger.players_with_games();
    InputFinder finder(config);
    std::vector<PlayerId> lineup;
    for (const PlayerConfig& player : config.players) {
        const std::string& name = player.entrant.engine.name;
        const PlayerId id = state.find_player(name).value_or(state.ledger.player_count);
        lineup.push_back(id);
        if (id == state.ledger.player_count) {
            ++state.ledger.player_count;
            state.players.push_back({name});
        }
        PlayerVersion& version = state.players[id].version;
        state.players[id].course = player.course;
        if (!options.looks_at_programs && player.entrant.has_process()) {
            continue;
        }
        if (state.ledger.is_withdrawn(id)) {
            if (!player.submission.empty() && was_corrected(player, config, version, finder)) {
                notify(fmt::format(
                    "Note: {} has changed, but stays withdrawn until hex-tourney withdraw --undo.",
                    in_quotes(name)));
            }
            continue;
        }
        state.players[id].place = player.place;
        // Until an engine has played there is nothing that a change could be mixed with.
        const bool has_played = have_played.contains(id) && !enrolment.replayed.contains(id);
        Examination found = examine(player, config, version, has_played, finder);
        state.players[id].files_hash =
            !found.failure && is_marked(player, config)
                ? hash_of_own_files(player, found.contestant.entrant, found.contestant.inputs)
                : "";
        if (found.failure) {
            refuse_slip_in_file(player, config, *found.failure);
            enrolment.failures[id] = *found.failure;
            if (has_played && is_marked(player, config)) {
                changes.push_back({.setting = "it can no longer start", .engine = name});
            }
            continue;
        }
        for (Change change : found.changes) {
            change.engine = name;
            enrolment.changes[id].push_back(change);
            if (has_played) {
                changes.push_back(change);
            }
        }
        note_whether_games_go_on(id, player, options, enrolment);
        if (version.identity.empty() || !found.changes.empty()) {
            enrolment.unchecked.push_back(id);
        }
        version.program = found.contestant.entrant.engine.launch.arguments.front();
        version.identity = found.identity;
        version.inputs = inputs_text(found.contestant.inputs);
        enrolment.contestants[id] = std::move(found.contestant);
    }
    return lineup;
}

/// An engine that has left the file keeps its games, and so may still be an anchor.
void require_known_anchors(const TournamentConfig& config, const TournamentState& state) {
    std::vector<std::string> names(config.players.size());
    std::ranges::transform(config.players, names.begin(),
                           [](const PlayerConfig& player) { return player.entrant.engine.name; });
    for (const auto& [name, rating] : config.rules.anchors) {
        if (std::ranges::count(names, name) == 0 && !state.find_player(name)) {
            throw UsageError(fmt::format(R"("anchors": no engine is called {}{})", in_quotes(name),
                                         suggest_near_miss(name, names)));
        }
    }
}

[[noreturn]] void refuse_changes(const std::vector<Change>& changes) {
    throw UsageError(fmt::format(
        "the stored games were played under other conditions:{}\n{} a new database; or pass "
        "--accept-changes to mix old and new games, which is recorded.",
        indented_list(changes),
        changes.back().engine.empty()
            ? "Use"
            : "Pass --replay-changed to set the games of each changed engine aside and "
              "play them again.\nOr give it a new name, or use"));
}

void enrol(const TournamentConfig& config, const EntrantOptions& options, TournamentState& state,
           Enrolment& enrolment, const NoticeSink& notify) {
    const TournamentRules before = state.rules.value_or(config.rules);
    const Format& format = *config.rules.format;
    std::vector<Change> changes = changed_facts(conditions_of(before), conditions_of(config.rules));
    const std::vector<PlayerId> lineup =
        enrol_players(config, options, state, enrolment, changes, notify);
    if (!format.can_continue(*before.format)) {
        throw UsageError(
            fmt::format("the database holds a tournament of the format {}, which cannot "
                        "be continued as {}; use a new database",
                        before.format->traits().name, format.traits().name));
    }

    if (state.ledger.players_with_games().empty()) {
        enrolment.dropped_matches = restart_with(lineup, state.ledger);
        if (!enrolment.replayed.empty() || format.conditions() != before.format->conditions()) {
            state.ledger.drawn.clear();
        }
    } else {
        format.require_same_structure(*before.format, lineup == state.ledger.lineup);
        if (!changes.empty() && options.on_change == OnChange::refuse) {
            refuse_changes(changes);
        }
        std::ranges::transform(changes, std::back_inserter(enrolment.events), acceptance_of);
    }
    state.set_rules(config.rules);
    state.ledger.change_lineup(lineup);
}

} // namespace

Enrolment prepare_entrants(TournamentConfig& config, TournamentState& state,
                           const EntrantOptions& options, const NoticeSink& notify,
                           const StopRequest& stop_request) {
    config.rules.anchors = anchors_with_rungs(config);
    require_known_anchors(config, state);
    Enrolment enrolment;
    if (!options.looks_at_programs) {
        enrol(config, options, state, enrolment, notify);
        return enrolment;
    }
    bool has_builds = false;
    for (const PlayerConfig& player : config.players) {
        require_known_protocol(player.entrant.engine);
        has_builds |= !player.build.command.empty();
    }
    for (const std::string& warning :
         plan_sandboxes(config, config.database, options.runs_engines_here || has_builds)) {
        notify("Warning: " + warning);
    }
    const bool takes_changes =
        options.on_change == OnChange::accept || options.load_without_games_of;
    if (has_builds) {
        build_engines(config, state,
                      takes_changes ? find_changed_engines(config, state) : std::set<PlayerId>(),
                      options.left_alone, notify, stop_request);
        plan_sandboxes(config, config.database, false); // with the files that builds have made
    }
    if (!config.database.empty()) {
        std::set<PlayerId> kept =
            takes_changes ? std::set<PlayerId>() : state.ledger.players_with_games();
        kept.insert(options.left_alone.begin(), options.left_alone.end());
        for (const std::string& note : take_snapshots(config, state, kept, config.database)) {
            notify("Note: " + note);
        }
    }

    if (options.load_without_games_of) {
        enrolment.replayed = find_changed_engines(config, state);
    }
    if (!enrolment.replayed.empty()) {
        state = options.load_without_games_of(enrolment.replayed);
    }
    enrol(config, options, state, enrolment, notify);
    return enrolment;
}

std::optional<std::string> locate_entrant(const PlayerConfig& player, Entrant& entrant) {
    if (!player.failure.empty()) {
        return player.failure;
    }
    try {
        if (entrant.in_process) {
            find_identity_files(player, entrant);
            entrant.sha256 = sha256_of_text(entrant.in_process->content + sha256_of(entrant.files));
        } else if (entrant.has_process()) {
            locate_engine(entrant.engine, player.base_folder);
            find_identity_files(player, entrant);
            entrant.sha256 = sha256_of(identity_files(entrant));
        }
    } catch (const Error& error) {
        return error.what();
    }
    return std::nullopt;
}

TournamentEvent acceptance_of(const Change& change) {
    return {.kind = change.engine.empty() ? EventKind::rule_change : EventKind::engine_change,
            .text = "Accepted a change of " + to_string(change),
            .player = change.engine,
            .setting = change.setting};
}

void save_enrolment(Database& database, const TournamentState& state, const Enrolment& enrolment) {
    database.transact([&](SQLite::Database&) {
        save_rules(database, *state.rules);
        for (PlayerId id = 0; id < std::ssize(state.players); ++id) {
            save_player(database, id, state.players[id]);
        }
        for (const auto& [id, changes] : enrolment.changes) {
            note_change_in_games(database, id, enrolment.going_on.contains(id));
        }
        save_lineup(database, state.ledger.lineup);
        save_departures(database, state.ledger);
        save_matches(database, state.ledger, enrolment.dropped_matches);
        save_drawn_values(database, state.ledger);
        for (const TournamentEvent& event : enrolment.events) {
            save_event(database, event);
        }
    });
}

} // namespace hexarena
