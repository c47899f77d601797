// The organiser's decisions that reach into a game: to play it again, and to correct its clocks.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/run_folder.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

std::optional<GameInProgress> find_game_in_progress(Database& database, GameId game) {
    const std::vector<GameInProgress> games = load_games_in_progress(database);
    const auto found = std::ranges::find(games, game, &GameInProgress::game);
    return found == games.end() ? std::nullopt : std::optional(*found);
}

std::string describe_begun_game(const GameInProgress& game) {
    return fmt::format("game {} ({} - {})", game.game, game.players[Seat::first],
                       game.players[Seat::second]);
}

std::string fact_of_seat(const TournamentState& state, const GameInProgress& game, Seat seat,
                         std::string_view key) {
    return fact_named(key,
                      state.players[require_player(state, game.players[seat])].version.identity);
}

/// As much of a saved game's terms as its clocks depend on.
GameTerms clock_terms(const TournamentState& state, const GameInProgress& game) {
    const std::vector<Move>& moves = game.progress.moves;
    GameTerms terms{game.rules, {moves.begin(), moves.begin() + game.opening_length}};
    for (const Seat seat : both_seats) {
        const std::string time = fact_of_seat(state, game, seat, "time");
        terms.time[seat] = time.empty() ? TimeControl() : parse_time_control(time);
    }
    return terms;
}

void save_with_clocks(Database& database, const TournamentState& state, GameInProgress game) {
    game.clocks = game.progress.shown_clocks(clock_terms(state, game));
    save_game_in_progress(database, game);
}

/// The game as it is to go on after `count` moves. The moves of its opening are always kept.
GameInProgress taken_back(const TournamentState& state, GameInProgress game, int count) {
    const std::string name = describe_begun_game(game);
    if (count < 0 || count > std::ssize(game.progress.moves)) {
        throw UsageError(
            fmt::format("{} has only {}", name, counted(std::ssize(game.progress.moves), "move")));
    }
    if (game.rules != state.rules->rules) {
        throw UsageError(name + " was played under other rules, so it can only be replayed whole");
    }
    game.progress = game.progress.after_move(std::max(count, game.opening_length));
    if (const Game position(game.rules, game.progress.moves);
        position.is_over() || ends_with_two_passes(position)) {
        throw UsageError(
            fmt::format("{} is over after {}; keep fewer", name, counted(count, "move")));
    }
    for (const Seat seat : both_seats) {
        EngineSpec engine;
        if (const std::string protocol = fact_of_seat(state, game, seat, "protocol");
            !protocol.empty()) {
            engine.protocol = protocol;
        }
        if (count > game.opening_length &&
            protocol_of(engine).abilities.openings != OpeningSupport::any) {
            throw UsageError(fmt::format(
                "{} can only be replayed whole, since the protocol {} cannot be set to a position",
                name, engine.protocol));
        }
    }
    game.progress.is_directed = true;
    game.conditions = GameInProgress::any_engines;
    game.activity = GameActivity::interrupted;
    return game;
}

/// Whether a run may yet play a game whose result has been set aside. A game of a later round may
/// be wanted again once the earlier ones are settled.
bool may_be_played(const Schedule& schedule, Fixture fixture) {
    const Ledger& ledger = schedule.ledger();
    const Match& match = ledger.matches()[fixture.match];
    const bool depends_on_results =
        match.stage > 0 || schedule.format()->traits().cuts_matches_short;
    return schedule.wants(fixture) ||
           (depends_on_results && match.stage != Encounter::unscheduled &&
            schedule.games_left() > 0 && ledger.is_active(match.a) && ledger.is_active(*match.b));
}

/// Returns when the game is played again, as in "by the next run". Throws `UsageError` if never.
std::string set_aside(Database& database, const TournamentState& state, const StoredGame& game) {
    supersede_result(database, game.game);
    TournamentState after = load_state(database);
    const Fixture fixture = after.unplayed.at(game.game);
    Schedule schedule = state.rules->schedule(std::move(after.ledger));
    schedule.replan();
    if (!may_be_played(schedule, fixture)) {
        throw UsageError(fmt::format("no run would play {} again, as it is not in the schedule; "
                                     "to annul it, use overrule --winner none",
                                     describe_game(state, game)));
    }
    const auto is_external = [&](PlayerId player) { return state.players[player].is_external(); };
    return !schedule.wants(fixture) ? "if earlier results call for it"
           : std::ranges::any_of(game.players.values, is_external) ? "elsewhere"
           : find_run(database.path())                             ? "by this run"
                                                                   : "by the next run";
}

std::string with_grounds(const std::string& sentence, const std::string& grounds) {
    return sentence + (grounds.empty() ? "." : ": " + grounds);
}

/// Says so if going back has undone corrections of clocks.
std::string undone_corrections(const GameInProgress& game, const GameInProgress& earlier) {
    const auto count =
        std::ssize(game.progress.corrections) - std::ssize(earlier.progress.corrections);
    return count == 0
               ? ""
               : fmt::format(", which undoes {} of its clocks", counted(count, "later correction"));
}

std::string replay_finished(Database& database, const TournamentState& state,
                            const StoredGame& game, const ReplayRequest& request) {
    const std::string name = describe_game(state, game);
    if (!request.kept_moves) {
        return with_grounds(fmt::format("Set aside {}, to be played again {}", name,
                                        set_aside(database, state, game)),
                            request.grounds);
    }
    const std::optional<GameInProgress> played = load_game_to_reopen(database, game.game);
    if (!played) {
        throw UsageError(name + " was played elsewhere, so it cannot go on here; replay it whole, "
                                "and enter its new record");
    }
    const GameInProgress reopened = taken_back(state, *played, *request.kept_moves);
    const std::string when = set_aside(database, state, game);
    save_with_clocks(database, state, reopened);
    return with_grounds(fmt::format("Set aside {}, to be played on after {} {}{}", name,
                                    counted(std::ssize(reopened.progress.moves), "move"), when,
                                    undone_corrections(*played, reopened)),
                        request.grounds);
}

std::string replay_begun(Database& database, const TournamentState& state,
                         const GameInProgress& game, const ReplayRequest& request) {
    GameInProgress earlier;
    if (request.kept_moves) {
        earlier = taken_back(state, game, *request.kept_moves);
        save_with_clocks(database, state, earlier);
    } else {
        forget_game_in_progress(database, game.game);
    }
    const std::size_t kept = earlier.progress.moves.size();
    const std::span<const Move> dropped = std::span(game.progress.moves).subspan(kept);
    return with_grounds(fmt::format("Took {} back to {}{}{}{}", describe_begun_game(game),
                                    kept > 0 ? fmt::format("move {}", kept) : "its start",
                                    dropped.empty() ? "" : ", without the moves ",
                                    to_string(dropped), undone_corrections(game, earlier)),
                        request.grounds);
}

} // namespace

std::string carry_out(Database& database, const ReplayRequest& request) {
    return decide(database, [&](const TournamentState& state) -> TournamentEvent {
        TournamentEvent event{.kind = EventKind::replay, .game = request.game};
        if (const auto finished = find_game(database, request.game)) {
            event.text = replay_finished(database, state, *finished, request);
        } else if (const auto begun = find_game_in_progress(database, request.game)) {
            event.text = replay_begun(database, state, *begun, request);
        } else {
            throw UsageError(fmt::format("there is no finished game {}, nor is it in progress; "
                                         "hex-tourney games and status list them",
                                         request.game));
        }
        return event;
    });
}

std::string carry_out(Database& database, const ClockRequest& request) {
    return carry_out(database, request, [](Seat) { return false; });
}

std::string carry_out(Database& database, const ClockRequest& request,
                      const RunningClock& correct) {
    if (constexpr double most_seconds = 1e7;
        !(std::abs(request.order.seconds.count()) <= most_seconds)) {
        throw UsageError("a clock can be changed by at most 10,000,000 seconds");
    }
    std::string event;
    database.transact([&](SQLite::Database&) {
        std::optional<GameInProgress> game = find_game_in_progress(database, request.game);
        if (!game) {
            throw UsageError(
                fmt::format("game {} {}", request.game,
                            find_game(database, request.game)
                                ? "is over; reopen it first with hex-tourney replay --from-move"
                                : "is not in progress; hex-tourney status lists those that are"));
        }
        const std::optional<Seat> seat = seat_named(game->players, request.player);
        if (!seat) {
            throw UsageError(fmt::format("{} does not play in {}", in_quotes(request.player),
                                         describe_begun_game(*game)));
        }
        const std::string name = game->players[*seat];
        if (!correct(*seat)) {
            const TournamentState state{.players = load_players(database)};
            game->progress.correct_clock(clock_terms(state, *game), *seat, request.order);
            save_with_clocks(database, state, *game);
        }
        const double seconds = request.order.seconds.count();
        const std::string change =
            request.order.is_new_main_time
                ? fmt::format("Set the clock of {} to {:g} s", name, seconds)
            : seconds < 0 ? fmt::format("Took {:g} s from the clock of {}", -seconds, name)
                          : fmt::format("Added {:g} s to the clock of {}", seconds, name);
        event = save_event(
            database,
            {EventKind::clock_correction,
             with_grounds(fmt::format("{} in {}, after {}", change, describe_begun_game(*game),
                                      counted(std::ssize(game->progress.moves), "move")),
                          request.grounds),
             name, request.game});
    });
    return event;
}

} // namespace hexarena
