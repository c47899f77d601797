#include "lib/event/run/saved_games.hpp"

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

SavedGames::SavedGames(Database& database, OnInterruption policy, bool executor_resumes_games)
    : database_(database), policy_(policy), executor_resumes_games_(executor_resumes_games) {
    reload();
    interrupt();
}

void SavedGames::reload() {
    for (const StoredPlayer& player : load_players(database_)) {
        identities_[player.name] = serialise(player.version.identity);
    }
    games_.clear();
    for (GameInProgress& game : load_games_in_progress(database_)) {
        games_[game.game] = std::move(game);
    }
}

bool SavedGames::save(const GameJob& job, const RunningGame& running) {
    const auto [entry, is_new] = games_.try_emplace(job.game);
    GameInProgress& saved = entry->second;
    GameInProgress now = saved;
    now.game = job.game;
    now.rules = job.terms.rules;
    if (is_new || saved.conditions == GameInProgress::any_engines) {
        now.conditions = conditions_of(job);
    }
    now.progress = running.progress;
    now.clocks = running.progress.shown_clocks(job.terms);
    now.opening_length = static_cast<int>(job.terms.opening.size());
    now.activity = running.is_clock_running ? GameActivity::thinking : GameActivity::waiting;
    const bool has_moved = is_new || now.progress.moves != saved.progress.moves;
    if (now != saved) {
        save_game_in_progress(database_, now);
        saved = std::move(now);
    }
    if (has_moved) {
        taken_up_.erase(job.game);
    }
    return has_moved;
}

std::string SavedGames::record(const GameJob& job, const Disconnection& drop) {
    const std::string& name = job.entrants[drop.seat].engine.name;
    const std::string event =
        save_event(database_, {EventKind::disconnection,
                               fmt::format("{}: {} was cut off after {}, and is started again.",
                                           describe_job(job), name, counted(drop.moves, "move")),
                               name, job.game});
    return fmt::format("{} It {}.", event, drop.cause);
}

void SavedGames::interrupt(std::optional<GameId> game) {
    for (auto& [number, saved] : games_) {
        if (number == game.value_or(number) &&
            std::exchange(saved.activity, GameActivity::interrupted) != GameActivity::interrupted) {
            mark_as_interrupted(database_, number);
        }
    }
}

void SavedGames::end_attempt(const GameOutcome& outcome) {
    if (outcome.played) {
        games_.erase(outcome.game);
        taken_up_.erase(outcome.game);
        return;
    }
    interrupt(outcome.game);
    if (outcome.could_not_resume) {
        not_resumed_.insert(outcome.game);
    }
}

void SavedGames::forget_attempts(GameId game) {
    taken_up_.erase(game);
    not_resumed_.erase(game);
}

std::optional<std::string> SavedGames::take_up(GameJob& job) {
    const auto found = games_.find(job.game);
    if (found == games_.end()) {
        return std::nullopt;
    }
    PlayedGame progress = found->second.progress;
    const bool has_begun = progress.moves != job.terms.opening || progress.thinking > Seconds(0) ||
                           !progress.corrections.empty();
    const std::optional<std::string> cause = why_replay(job, found->second);
    std::optional<std::string> event;
    const std::string start = fmt::format("{}: interrupted after {}", describe_job(job),
                                          counted(std::ssize(progress.moves), "move"));
    if (has_begun && !cause) {
        progress.restart_move(job.terms);
        const bool has_changed_engine =
            found->second.conditions == GameInProgress::any_engines && !progress.is_directed;
        job.saved = std::move(progress);
        if (taken_up_.insert(job.game).second) {
            event = start + (has_changed_engine ? ", and goes on from there with a changed engine."
                                                : ", and goes on from there.");
            save_event(database_,
                       {.kind = EventKind::interruption, .text = *event, .game = job.game});
        }
        return event;
    }
    database_.transact([&](SQLite::Database&) {
        if (has_begun) {
            event = fmt::format(
                "{}, and is replayed, since {}.{}{}", start, *cause,
                progress.moves.empty() ? "" : " Its moves were: ", to_string(progress.moves));
            save_event(database_,
                       {.kind = EventKind::interruption, .text = *event, .game = job.game});
        }
        forget_game_in_progress(database_, job.game);
    });
    games_.erase(found);
    not_resumed_.erase(job.game);
    return event;
}

std::uint64_t SavedGames::conditions_of(const GameJob& job) const {
    const GameTerms& terms = job.terms;
    std::string text =
        fmt::format("{} {} {} {} {}", to_string(terms.rules.size), terms.rules.swap,
                    to_string(terms.rules.variant), name_of(terms.pass), to_string(terms.opening));
    for (const Entrant& entrant : job.entrants.values) {
        const auto identity = identities_.find(entrant.engine.name);
        text += identity == identities_.end() ? "" : identity->second;
    }
    return derive_seed(0, text);
}

std::optional<std::string> SavedGames::why_replay(const GameJob& job,
                                                  const GameInProgress& saved) const {
    const OnInterruption policy = saved.progress.is_directed ? OnInterruption::resume : policy_;
    if (policy == OnInterruption::replay) {
        return "interrupted games begin again in this tournament";
    }
    if (!executor_resumes_games_) {
        return "a cluster plays only whole games";
    }
    const std::vector<Move>& opening = job.terms.opening;
    const bool fits_any_engines =
        saved.conditions == GameInProgress::any_engines && saved.rules == job.terms.rules &&
        std::ranges::mismatch(opening, saved.progress.moves).in1 == opening.end() &&
        (job.terms.pass == PassPolicy::allow ||
         std::ranges::none_of(saved.progress.moves, &Move::is_pass));
    if (!fits_any_engines && saved.conditions != conditions_of(job)) {
        return "its rules, its opening or an engine have changed";
    }
    if (not_resumed_.contains(job.game)) {
        return "an engine failed to go on from the saved moves";
    }
    for (const Entrant& entrant : job.entrants.values) {
        const Protocol& protocol = protocol_of(entrant.engine);
        if (protocol.abilities.openings != OpeningSupport::any &&
            saved.progress.moves != job.terms.opening) {
            return fmt::format("the protocol {} cannot be set to a position", protocol.name);
        }
        if (entrant.restart && policy == OnInterruption::automatic) {
            return "engines that start afresh for each game are to play the same games in every "
                   "run";
        }
    }
    return std::nullopt;
}

} // namespace hexarena
