#include "lib/event/run/organiser.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/run/failed_engines.hpp"
#include "lib/event/schedule/schedule.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/event/store/run_folder.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

using Decision = std::function<std::string(const TournamentState&)>;

std::string decide(Database& database, const Decision& decision) {
    std::string event;
    database.transact([&](SQLite::Database&) {
        event = decision(load_existing_state(database));
        save_event(database, event);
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
bool may_be_played(const Schedule& schedule, Fixture fixture, TournamentFormat format) {
    const Ledger& ledger = schedule.ledger();
    const Match& match = ledger.matches()[fixture.match];
    const bool depends_on_results = match.stage > 0 || format == TournamentFormat::knockout;
    return schedule.wants(fixture) ||
           (depends_on_results && match.stage != Encounter::unscheduled &&
            schedule.games_left() > 0 && ledger.is_active(match.a) && ledger.is_active(*match.b));
}

} // namespace

std::string withdraw_player(Database& database, const std::string& name, bool undo) {
    if (!undo) {
        return withdraw_player(database, name, WithdrawalTerms::stand);
    }
    return decide(database, [&](const TournamentState& state) {
        Ledger ledger = state.ledger;
        ledger.reinstate(require_withdrawn_player(state, name));
        save_departures(database, ledger);
        save_plan(database, ledger, *make_pairing_system(state.rules->format));
        return "Reinstated " + name + '.';
    });
}

std::string withdraw_player(Database& database, const std::string& name, WithdrawalTerms terms) {
    return decide(database, [&](const TournamentState& state) {
        const PlayerId player = require_player(state, name);
        const bool is_withdrawn = std::ranges::count(state.ledger.withdrawn, player) > 0;
        if (is_withdrawn &&
            (terms == WithdrawalTerms::stand || state.ledger.roster().left_with(player, terms))) {
            throw UsageError(in_quotes(name) + " is already withdrawn");
        }
        // What `status` shows as paired is stored first, since it is those games that are lost.
        Ledger ledger = state.ledger;
        save_plan(database, ledger, *make_pairing_system(state.rules->format));
        ledger.withdraw({player}, terms);
        save_departures(database, ledger);
        save_plan(database, ledger, *make_pairing_system(state.rules->format));
        return fmt::format("Withdrew {}; {}.", name, describe(terms));
    });
}

std::string order_replay(Database& database, GameId game, const std::string& grounds) {
    return decide(database, [&](const TournamentState& state) {
        const StoredGame before = require_game(database, game);
        supersede_result(database, game);
        TournamentState after = load_state(database);
        const Fixture fixture = after.unplayed.at(game);
        Schedule schedule(std::move(after.ledger), state.rules->format);
        schedule.replan();
        if (!may_be_played(schedule, fixture, state.rules->format.kind)) {
            throw UsageError(
                fmt::format("no run would play {} again, as it is not in the schedule; "
                            "to annul it, use overrule --winner none",
                            describe_game(state, before)));
        }
        return fmt::format("Set aside {}, to be played again {}{}{}", describe_game(state, before),
                           !schedule.wants(fixture)    ? "if earlier results call for it"
                           : find_run(database.path()) ? "by this run"
                                                       : "by the next run",
                           grounds.empty() ? "." : ": ", grounds);
    });
}

std::string overrule_game(Database& database, GameId game, const std::string& winner,
                          const std::string& grounds) {
    if (trim(grounds).empty()) {
        throw UsageError("a ruling needs a reason");
    }
    return decide(database, [&](const TournamentState& state) {
        const StoredGame before = require_game(database, game);
        const auto seat = seat_named(state, before, winner);
        save_ruling(database, game, seat, grounds);
        return fmt::format(
            "Overruled {}, now {}: {}", describe_game(state, before),
            seat ? "won by " + state.players[before.players[*seat]].name : "undecided", grounds);
    });
}

void save_plan(Database& database, Ledger& ledger, PairingSystem& system) {
    save_matches(database, ledger, ledger.apply(system.plan(ledger).encounters));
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
    if (std::ranges::count(state.ledger.withdrawn, player) == 0) {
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
