#include "lib/event/run/organiser.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/store/run_folder.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

using Decision = std::function<TournamentEvent(const TournamentState&)>;

std::string decide(Database& database, const Decision& decision) {
    std::string event;
    database.transact([&](SQLite::Database&) {
        event = save_event(database, decision(load_existing_state(database)));
    });
    return event;
}

StoredGame require_game(Database& database, GameId game) {
    if (const auto found = find_game(database, game)) {
        return *found;
    }
    throw UsageError(
        fmt::format("there is no finished game {}; hex-tourney games lists them", game));
}

std::optional<Seat> seat_named(const TournamentState& state, const StoredGame& game,
                               const std::string& winner) {
    for (const Seat seat : both_seats) {
        if (state.players[game.players[seat]].name == winner) {
            return seat;
        }
    }
    if (!parse_seat(winner) && winner != "none") {
        throw UsageError(
            fmt::format("the winner of {} must be one of its players, first, second or "
                        "none, not {}",
                        describe_game(state, game), in_quotes(winner)));
    }
    return parse_seat(winner);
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

/// What a withdrawal means for the games.
std::string_view consequence_of(WithdrawalTerms terms) {
    constexpr std::array<std::string_view, 3> words{
        "its finished games stand", "its finished games stand, and it forfeits the rest",
        "its games are annulled, and score for nobody"};
    return words[static_cast<std::size_t>(terms)];
}

/// Stores the matches that are now wanted, so that their forfeits outlast any later change of
/// settings. Returns the ledger with them.
Ledger save_plan(Database& database, const TournamentRules& rules, Ledger ledger) {
    Schedule schedule = rules.schedule(std::move(ledger));
    save_matches(database, schedule.ledger(), schedule.replan());
    return schedule.ledger();
}

} // namespace

std::string carry_out(Database& database, const WithdrawRequest& request) {
    return decide(database, [&](const TournamentState& state) -> TournamentEvent {
        const auto& [name, terms] = request;
        const PlayerId player = require_player(state, name);
        if (state.ledger.is_withdrawn(player) &&
            (terms == WithdrawalTerms::stand || state.ledger.roster().left_with(player, terms))) {
            throw UsageError(in_quotes(name) + " is already withdrawn");
        }
        // What `status` shows as paired is stored first, since it is those games that are lost.
        Ledger ledger = save_plan(database, *state.rules, state.ledger);
        ledger.withdraw({player}, terms);
        save_departures(database, ledger);
        save_plan(database, *state.rules, ledger);
        return {EventKind::withdrawal, fmt::format("Withdrew {}; {}.", name, consequence_of(terms)),
                name};
    });
}

std::string carry_out(Database& database, const ReinstateRequest& request) {
    return decide(database, [&](const TournamentState& state) -> TournamentEvent {
        Ledger ledger = state.ledger;
        ledger.reinstate(require_withdrawn_player(state, request.player));
        save_departures(database, ledger);
        save_plan(database, *state.rules, ledger);
        return {EventKind::reinstatement, "Reinstated " + request.player + '.', request.player};
    });
}

std::string carry_out(Database& database, const ReplayRequest& request) {
    return decide(database, [&](const TournamentState& state) -> TournamentEvent {
        const auto& [game, grounds] = request;
        const StoredGame before = require_game(database, game);
        supersede_result(database, game);
        TournamentState after = load_state(database);
        const Fixture fixture = after.unplayed.at(game);
        Schedule schedule = state.rules->schedule(std::move(after.ledger));
        schedule.replan();
        if (!may_be_played(schedule, fixture)) {
            throw UsageError(
                fmt::format("no run would play {} again, as it is not in the schedule; "
                            "to annul it, use overrule --winner none",
                            describe_game(state, before)));
        }
        return {.kind = EventKind::replay,
                .text = fmt::format("Set aside {}, to be played again {}{}{}",
                                    describe_game(state, before),
                                    !schedule.wants(fixture)    ? "if earlier results call for it"
                                    : find_run(database.path()) ? "by this run"
                                                                : "by the next run",
                                    grounds.empty() ? "." : ": ", grounds),
                .game = game};
    });
}

std::string carry_out(Database& database, const OverruleRequest& request) {
    if (trim(request.grounds).empty()) {
        throw UsageError("a ruling needs a reason");
    }
    return decide(database, [&](const TournamentState& state) -> TournamentEvent {
        const auto& [game, winner, grounds] = request;
        const StoredGame before = require_game(database, game);
        const auto seat = seat_named(state, before, winner);
        save_ruling(database, game, seat, grounds);
        return {.kind = EventKind::ruling,
                .text = fmt::format("Overruled {}, now {}: {}", describe_game(state, before),
                                    seat ? "won by " + state.players[before.players[*seat]].name
                                         : "undecided",
                                    grounds),
                .game = game};
    });
}

std::string carry_out(Database& database, const EnterRequest& request) {
    return fmt::to_string(fmt::join(enter_records(database, request.records), "\n"));
}

std::string save_failure(Database& database, const Ledger& ledger, PlayerId player,
                         const std::string& name, const std::string& cause) {
    if (ledger.is_active(player)) {
        save_suspension(database, player, cause);
        return fmt::format("{} {}, and gets no more games in this run.", in_quotes(name), cause);
    }
    save_departures(database, ledger);
    return save_event(database, {EventKind::failure,
                                 fmt::format("{} {}, and is withdrawn: {}.", in_quotes(name), cause,
                                             consequence_of(ledger.departures.at(player).terms)),
                                 name});
}

std::optional<WithdrawalTerms> withdrawal_terms(OnFailure policy) {
    if (policy == OnFailure::wait) {
        return std::nullopt;
    }
    return policy == OnFailure::forfeit ? WithdrawalTerms::forfeit : WithdrawalTerms::annul;
}

PlayerId require_player(const TournamentState& state, const std::string& name) {
    if (const auto player = state.find_player(name)) {
        return *player;
    }
    const auto names =
        state.players | ranges::views::transform(&StoredPlayer::name) | ranges::to_vector;
    throw UsageError("nobody in this tournament is called " + in_quotes(name) +
                     suggest_near_miss(name, names));
}

PlayerId require_withdrawn_player(const TournamentState& state, const std::string& name) {
    const PlayerId player = require_player(state, name);
    if (!state.ledger.is_withdrawn(player)) {
        throw UsageError(in_quotes(name) + " is not withdrawn");
    }
    return player;
}

std::string describe_game(const TournamentState& state, const StoredGame& game) {
    const auto name = [&](Seat seat) { return state.players[game.players[seat]].name; };
    return fmt::format("game {} ({} - {}, {})", game.game, name(Seat::first), name(Seat::second),
                       game.result ? fmt::format("won by {}, {}", name(game.result->winner),
                                                 name_of(game.result->reason))
                                   : "undecided");
}

} // namespace hexarena
