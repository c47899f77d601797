#include "lib/event/run/admission.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/event/run/games_played_elsewhere.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

void require_no_changes(const std::vector<Change>& changes) {
    if (!changes.empty()) {
        throw UsageError(
            fmt::format("nothing was taken in, since a run cannot go on with these changes:{}\n"
                        "Enter a changed engine under a new name; or stop the run, and run it "
                        "again with --replay-changed.",
                        indented_list(changes)));
    }
}

TournamentConfig read_changed_config(const RunSetup& setup) {
    const TournamentConfig& running = setup.config;
    TournamentConfig changed = with_roles(setup.options.read_config());
    changed.database = running.database;
    changed.rules.openings = running.rules.openings;
    changed.rules.spread_openings = running.rules.spread_openings;

    std::vector<Change> changes =
        changed_facts(conditions_of(running.rules), conditions_of(changed.rules));
    if (changed.openings != running.openings) {
        changes.push_back({"the openings"});
    }
    if (changed.has_human() && !running.has_human()) {
        changes.push_back({"a human player"});
    }
    require_no_changes(changes);
    fit_protocols(changed, setup.openings);
    return changed;
}

/// A running game counts as played, so these checks are stricter than those at the start of a run.
void require_same_engines(const Admission::RunningField& field,
                          const Admission::Admitted& admitted) {
    const TournamentState& before = field.state;
    const Enrolment& enrolment = admitted.enrolment;
    admitted.config.rules.format->require_same_structure(
        *before.rules->format, admitted.state.ledger.lineup == before.ledger.lineup);
    std::vector<Change> changes;
    const std::set<PlayerId> have_played = before.ledger.players_with_games();
    for (PlayerId id = 0; id < std::ssize(before.players); ++id) {
        if (field.playing.contains(id) && enrolment.failures.contains(id)) {
            changes.push_back(
                {.setting = enrolment.failures.at(id), .engine = before.players[id].name});
        }
        if ((field.playing.contains(id) || have_played.contains(id)) &&
            enrolment.changes.contains(id) && !enrolment.moved.contains(id)) {
            std::ranges::copy(enrolment.changes.at(id), std::back_inserter(changes));
        }
    }
    require_no_changes(changes);
}

std::vector<std::string> describe_reload(const Admission::Admitted& admitted,
                                         const TournamentState& before) {
    std::vector<std::string> changes;
    changes.reserve(admitted.newcomers.size());
    for (const PlayerId player : admitted.newcomers) {
        changes.push_back(admitted.state.players[player].name +
                          (admitted.enrolment.failures.contains(player) ? " cannot play"
                           : admitted.enrolment.moved.contains(player)  ? " has a new command"
                                                                        : " takes part"));
    }
    for (const PlayerId player : before.ledger.active_players()) {
        if (std::ranges::count(admitted.state.ledger.lineup, player) == 0) {
            changes.push_back(before.players[player].name + " has left");
        }
    }
    for (const Change& change :
         changed_facts(facts_of(*before.rules), facts_of(admitted.config.rules))) {
        changes.push_back(to_string(change));
    }
    return changes;
}

} // namespace

Admission::Admission(RunningField field, std::optional<ReinstateRequest> reinstated)
    : reinstated_(std::move(reinstated)),
      work_(std::async(std::launch::async, &Admission::prepare, this, std::move(field))) {}

Admission::Admitted Admission::prepare(RunningField field) const {
    const StopRequest stop_request = [this] {
        return is_cancelled_ ? Interrupts::Request::stop_now : Interrupts::Request::none;
    };
    Admitted admitted{reinstated_ ? field.setup.config : read_changed_config(field.setup),
                      field.state};
    auto& [config, state, enrolment, newcomers, lines] = admitted;
    EntrantOptions options{.on_change = OnChange::report,
                           .runs_engines_here = field.setup.executor.tries_engines,
                           .left_alone = field.playing};
    if (reinstated_) {
        const PlayerId player = require_withdrawn_player(state, reinstated_->player);
        const std::vector<PlayerId> others = state.ledger.active_players();
        options.left_alone.insert(others.begin(), others.end());
        state.ledger.reinstate(player);
        for (PlayerConfig& entry : config.players) {
            if (entry.entrant.engine.name == reinstated_->player && !entry.build.command.empty()) {
                entry.failure.clear();
            }
        }
    }
    enrolment = prepare_entrants(
        config, state, options,
        [&admitted](const std::string& line) { admitted.lines.push_back(line); }, stop_request);
    require_same_engines(field, admitted);

    newcomers = state.ledger.active_players();
    std::erase_if(newcomers, [&](PlayerId player) {
        return options.left_alone.contains(player) && !admitted.enrolment.moved.contains(player);
    });
    std::vector<PlayerId> tried = newcomers;
    std::erase_if(tried, [&](PlayerId player) {
        return !options.runs_engines_here || admitted.enrolment.failures.contains(player);
    });
    std::ranges::move(try_players(tried, enrolment, nullptr, {}, stop_request, state),
                      std::back_inserter(lines));
    for (const PlayerId player : newcomers) {
        if (const auto failure = enrolment.failures.find(player);
            failure != enrolment.failures.end()) {
            const std::string text = describe_failure(state.players[player].name, failure->second);
            if (enrolment.moved.contains(player)) {
                throw UsageError(text + "\nNothing was taken in.");
            }
            lines.push_back(reinstated_ ? throw UsageError(text + "\nIt stays withdrawn.")
                                        : "Warning: " + text);
        }
    }
    return admitted;
}

Admission::Admitted Admission::store(Database& database) {
    Admitted admitted = work_.get();
    std::string event = "The file has no new engines or games.";
    database.transact([&](SQLite::Database&) {
        if (reinstated_) {
            event = carry_out(database, *reinstated_);
        }
        // Games and withdrawals may have been stored since the engines were prepared.
        TournamentState state = load_state(database);
        if (const auto changes = describe_reload(admitted, state);
            !reinstated_ && !changes.empty()) {
            event = save_event(
                database, {EventKind::reload,
                           fmt::format("Took in the changed file: {}.", fmt::join(changes, "; "))});
        }
        // So may what has been learnt of the inputs of the engines that are playing.
        std::vector<StoredPlayer> players = admitted.state.players;
        for (PlayerId id = 0; id < std::ssize(state.players); ++id) {
            if (std::ranges::count(admitted.newcomers, id) == 0) {
                players[id].version = state.players[id].version;
            }
        }
        state.rules = admitted.config.rules;
        state.players = std::move(players);
        state.ledger.player_count = static_cast<int>(state.players.size());
        state.ledger.change_lineup(admitted.state.ledger.lineup);
        Enrolment of_moved{.going_on = admitted.enrolment.moved};
        for (const PlayerId player : admitted.enrolment.moved) {
            for (const Change& change :
                 of_moved.changes[player] = admitted.enrolment.changes.at(player)) {
                of_moved.events.push_back(acceptance_of(change));
            }
        }
        save_enrolment(database, state, of_moved);
        std::ranges::move(settle_entered_games(database), std::back_inserter(admitted.lines));
        for (const PlayerId player : admitted.newcomers) {
            const auto failure = admitted.enrolment.failures.find(player);
            save_start_failure(database, player,
                               failure == admitted.enrolment.failures.end() ? "" : failure->second);
        }
    });
    admitted.lines.push_back(event);
    return admitted;
}

} // namespace hexarena
