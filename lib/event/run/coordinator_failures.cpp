// The members of `Coordinator` that count failures, and then retry, rest or suspend an engine.

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/run/coordinator.hpp"
#include "lib/event/run/failed_engines.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {
namespace {

constexpr const char* cannot_start = "is suspended because it cannot be started";

} // namespace

void Coordinator::count_void(const GameJob& job, std::optional<Seat> culprit) {
    const std::vector<Seconds>& delays = limits_.start_delays;
    if (const int attempts = ++void_attempts_[job.game]; attempts < limits_.attempts) {
        const std::size_t waits = culprit ? std::min<std::size_t>(attempts, delays.size()) : 0;
        dispatcher_.retry(job.game, waits > 0 ? delays[waits - 1] : Seconds(0));
        return;
    }
    dispatcher_.abandon(job.game);
    save_abandoned(database_, job.game);
    warnings_.push_back(fmt::format("Game {} is left unplayed after {}.", job.game,
                                    counted(limits_.attempts, "void attempt")));
    if (culprit) {
        unstarted_[job.game] = *culprit;
    } else if (++abandoned_in_a_row_ == limits_.abandoned_games) {
        winding_down_ = true;
        warnings_.emplace_back("Games cannot be played at present, so the run stops.");
    }
}

void Coordinator::count_failed_start(PlayerId player, const std::string& name) {
    // Games that were already submitted when the delay began fail too, and are not counted again.
    if (dispatcher_.is_resting(player) || dispatcher_.is_suspended(player)) {
        return;
    }
    std::size_t& rests = failed_starts_in_a_row_[player];
    if (rests == limits_.start_delays.size()) {
        give_up_on(player, name, cannot_start);
        return;
    }
    const Seconds delay = limits_.start_delays[rests++];
    dispatcher_.rest(player, delay);
    warnings_.push_back(fmt::format("{} could not be started, and gets no games for {:g} s.",
                                    in_quotes(name), delay.count()));
}

void Coordinator::count_fault(const GameJob& job, const GameOutcome& outcome,
                              PerSeat<PlayerId> players) {
    // A game that the opponent lost by a fault at once does not show that an engine works.
    const bool both_moved = outcome.played->moves.size() >= job.terms.opening.size() + 2;
    for (const Seat seat : both_seats) {
        failed_starts_in_a_row_.erase(players[seat]);
        if (outcome.culprit != seat && (both_moved || !outcome.culprit)) {
            faults_in_a_row_.erase(players[seat]);
        }
    }
    if (!outcome.culprit) {
        return;
    }
    const Entrant& entrant = job.entrants[*outcome.culprit];
    const PlayerId player = players[*outcome.culprit];
    if (!entrant.human && ++faults_in_a_row_[player] == limits_.faults_in_a_row) {
        give_up_on(player, entrant.engine.name,
                   "is suspended after " + counted(limits_.faults_in_a_row, "fault") + " in a row");
    }
}

/// Called when nothing else is left to play. Gives up on an engine that could not start for a game
/// that is still needed, and returns whether there was one.
bool Coordinator::give_up_on_blocking_engine() {
    const auto blocked = std::ranges::find_if(
        unstarted_, [this](const auto& entry) { return dispatcher_.is_wanted(entry.first); });
    if (blocked == unstarted_.end()) {
        return false;
    }
    const GameId game = blocked->first;
    const Seat seat = blocked->second;
    const Fixture fixture = *dispatcher_.fixture_of(game);
    database_.transact([&](SQLite::Database&) {
        give_up_on(schedule_.ledger().matches()[fixture.match].player_in(seat, fixture.number),
                   job_for(game).entrants[seat].engine.name, cannot_start);
        replan();
    });
    step({});
    return true;
}

void Coordinator::give_up_on(PlayerId player, const std::string& name, const std::string& cause) {
    if (dispatcher_.is_suspended(player)) {
        return;
    }
    dispatcher_.suspend(player);
    const std::vector<FailedEngine> failed{{player, name, cause}};
    if (const auto terms = withdrawal_terms(limits_.on_failure)) {
        schedule_.withdraw({player}, *terms);
        save_departures(database_, schedule_.ledger());
    }
    std::ranges::move(save_failures(database_, schedule_.ledger(), failed),
                      std::back_inserter(warnings_));
}

/// A changed engine is only suspended, whatever `on_failure` says, since the fault is not its own.
void Coordinator::heed_inputs(const std::vector<InputWatch::Finding>& findings) {
    std::set<PlayerId> noted;
    for (const auto& [player, file, is_own] : findings) {
        const auto contestant = jobs_.contestants().find(player);
        if (contestant == jobs_.contestants().end()) {
            continue;
        }
        const std::string name = in_quotes(contestant->second.entrant.engine.name);
        if (is_own && noted.insert(player).second) {
            warnings_.push_back(fmt::format(
                R"(Note: {} seems to write to {}, which is therefore no part of its identity. If it )"
                R"(only reads that file, list it in its "files".)",
                name, file));
        } else if (!is_own) {
            changed_.insert(player);
            dispatcher_.suspend(player);
            save_suspension(database_, player, "is suspended because one of its files has changed");
            warnings_.push_back(fmt::format(
                "{} gets no more games in this run, because {} has changed. Restore that file, or "
                "run again with --replay-changed. If the engine writes to it, list it in its "
                R"("writes".)",
                name, file));
            withdraw_unwanted();
            stop_unwanted_games();
        }
    }
}

void Coordinator::end_suspension(PlayerId player) {
    changed_.erase(player);
    inputs_.forget(player);
    dispatcher_.end_suspension(player);
    faults_in_a_row_.erase(player);
    failed_starts_in_a_row_.erase(player);
    clear_suspension(database_, player);
}

} // namespace hexarena
