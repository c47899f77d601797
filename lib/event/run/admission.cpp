#include "lib/event/run/admission.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/config/tuning_players.hpp"
#include "lib/event/run/builds.hpp"
#include "lib/event/run/engine_trials.hpp"
#include "lib/event/run/identity_files.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/run/protocol_fit.hpp"
#include "lib/event/run/resume_checks.hpp"
#include "lib/event/run/sandbox_views.hpp"

namespace hexarena {
namespace {

using NameTest = std::function<bool(const std::string&)>;

/// Engines that are playing are left alone, since a build might change their programs.
void build_candidates(TournamentConfig& config, const TournamentState& state,
                      const NameTest& is_candidate, const StopRequest& stop_request) {
    TournamentConfig candidates = config;
    for (PlayerConfig& player : candidates.players) {
        if (!is_candidate(player.entrant.engine.name)) {
            player.build.command.clear();
        }
    }
    RunObserver nobody;
    build_engines(candidates, state, nobody, stop_request);
    for (std::size_t index = 0; index < config.players.size(); ++index) {
        config.players[index].failure = candidates.players[index].failure;
        config.players[index].built_files = candidates.players[index].built_files;
    }
}

void require_no_changes(const std::vector<std::string>& changes) {
    if (!changes.empty()) {
        throw UsageError(
            fmt::format("nothing was taken in, since a run cannot go on with these changes:\n  {}\n"
                        "Enter a changed engine under a new name; or stop the run, and run it "
                        "again with --replay-changed.",
                        fmt::join(changes, "\n  ")));
    }
}

/// A running game counts as played, so these checks are stricter than those of `enrol`.
void require_same_conditions(const RunningField& field, const TournamentState& after,
                             const Enrolment& enrolment) {
    const TournamentState& before = field.state;
    require_same_structure(before, after.rules->format, after.ledger.lineup);
    std::vector<std::string> changes;
    const std::set<PlayerId> have_played = players_with_games(before.ledger);
    for (PlayerId id = 0; id < std::ssize(before.players); ++id) {
        const std::string name = in_quotes(before.players[id].name);
        if (field.playing.contains(id) && enrolment.missing.contains(id)) {
            changes.push_back(fmt::format("engine {}: {}", name, enrolment.missing.at(id)));
        }
        if ((field.playing.contains(id) || have_played.contains(id)) &&
            enrolment.changes.contains(id)) {
            std::ranges::copy(enrolment.changes.at(id), std::back_inserter(changes));
        }
    }
    require_no_changes(changes);
}

Admission admit(const RunningField& field, TournamentConfig config, const NameTest& is_candidate,
                const std::filesystem::path& database, const StopRequest& stop_request) {
    Admission admission;
    config.database = database;
    for (const std::string& warning : plan_sandboxes(config, database, field.tries_engines)) {
        admission.notices.push_back("Warning: " + warning);
    }
    build_candidates(config, field.state, is_candidate, stop_request);
    plan_sandboxes(config, database, false); // with the files that builds have made
    std::set<PlayerId> unchanged = players_with_games(field.state.ledger);
    unchanged.insert(field.playing.begin(), field.playing.end());
    for (const std::string& note : take_snapshots(config, field.state, unchanged, database)) {
        admission.notices.push_back("Note: " + note);
    }

    TournamentState state = field.state;
    const Enrolment enrolment = enrol(config, true, state);
    require_same_conditions(field, state, enrolment);

    std::vector<PlayerId> tried;
    for (const PlayerId id : state.ledger.active_players()) {
        if (is_candidate(state.players[id].name)) {
            admission.newcomers[id] =
                enrolment.missing.contains(id) ? enrolment.missing.at(id) : "";
            if (field.tries_engines && enrolment.contestants.contains(id)) {
                tried.push_back(id);
            }
        }
    }
    const EngineTrials trials = try_players(tried, enrolment, 1, {}, stop_request, state);
    for (const auto& [id, failure] : trials.failures) {
        admission.newcomers[id] = failure;
    }
    for (const std::string& note : trials.notes) {
        admission.notices.push_back("Note: " + note);
    }
    admission.config = std::move(config);
    admission.players = std::move(state.players);
    admission.lineup = std::move(state.ledger.lineup);
    admission.contestants = enrolment.contestants;
    return admission;
}

} // namespace

Admission admit_changed_config(const RunningField& field, TournamentConfig changed,
                               const std::filesystem::path& database,
                               const StopRequest& stop_request) {
    const TournamentConfig& running = field.config;
    changed = with_tuning_players(std::move(changed));
    changed.rules.openings = running.rules.openings;
    changed.rules.format.spread_openings = running.rules.format.spread_openings;
    changed.rules.format.least_batch = running.rules.format.least_batch;
    std::vector<std::string> changes = changed_rules(running.rules, changed.rules);
    if (changed.openings != running.openings) {
        changes.emplace_back("the openings");
    }
    if (changed.has_human() && !running.has_human()) {
        changes.emplace_back("a human player");
    }
    require_no_changes(changes);
    for (const PlayerConfig& player : changed.players) {
        const EngineSpec& spec = player.entrant.engine;
        require_known_protocol(spec);
        if (const auto obstacle = find_obstacle(spec, changed.rules.rules)) {
            throw UsageError(
                fmt::format("the engine {} {}", in_quotes(spec.name), obstacle->cause));
        }
    }
    const auto is_candidate = [&](const std::string& name) {
        const auto id = field.state.find_player(name);
        return !id || !field.playing.contains(*id);
    };
    return admit(field, std::move(changed), is_candidate, database, stop_request);
}

Admission admit_withdrawn_player(RunningField field, const std::string& name,
                                 const std::filesystem::path& database,
                                 const StopRequest& stop_request) {
    const PlayerId player = require_withdrawn_player(field.state, name);
    field.state.ledger.reinstate(player);
    TournamentConfig config = field.config;
    for (PlayerConfig& entry : config.players) {
        if (entry.entrant.engine.name == name && !entry.build.command.empty()) {
            entry.failure.clear();
        }
    }
    Admission admission = admit(
        field, std::move(config), [&](const std::string& other) { return other == name; }, database,
        stop_request);
    if (const auto found = admission.newcomers.find(player);
        found != admission.newcomers.end() && !found->second.empty()) {
        throw UsageError(describe_failures({*found}, field.state) + "It stays withdrawn.");
    }
    return admission;
}

} // namespace hexarena
