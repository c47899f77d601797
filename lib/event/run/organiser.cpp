#include "lib/event/run/organiser.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/run/games_played_elsewhere.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

StoredGame require_game(Database& database, GameId game) {
    if (const auto found = find_game(database, game)) {
        return *found;
    }
    throw UsageError(
        fmt::format("there is no finished game {}; hex-tourney games lists them", game));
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

/// A `decide` about who takes part.
std::string
decide_on_field(Database& database,
                const std::function<TournamentEvent(const TournamentState&)>& decision) {
    std::string events;
    database.transact([&](SQLite::Database&) {
        events = decide(database, decision);
        TournamentState state = load_state(database);
        save_plan(database, *state.rules, std::move(state.ledger));
    });
    return events;
}

} // namespace

std::string decide(Database& database,
                   const std::function<TournamentEvent(const TournamentState&)>& decision) {
    std::string events;
    database.transact([&](SQLite::Database&) {
        events = save_event(database, decision(load_existing_state(database)));
        for (const std::string& move : settle_entered_games(database)) {
            events += '\n' + move;
        }
    });
    return events;
}

std::string carry_out(Database& database, const WithdrawRequest& request) {
    return decide_on_field(database, [&](const TournamentState& state) -> TournamentEvent {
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
        return {EventKind::withdrawal, fmt::format("Withdrew {}; {}.", name, consequence_of(terms)),
                name};
    });
}

std::string carry_out(Database& database, const ReinstateRequest& request) {
    return decide_on_field(database, [&](const TournamentState& state) -> TournamentEvent {
        Ledger ledger = state.ledger;
        ledger.reinstate(require_withdrawn_player(state, request.player));
        save_departures(database, ledger);
        return {EventKind::reinstatement, "Reinstated " + request.player + '.', request.player};
    });
}

std::string carry_out(Database& database, const OverruleRequest& request) {
    if (trim(request.grounds).empty()) {
        throw UsageError("a ruling needs a reason");
    }
    return decide(database, [&](const TournamentState& state) -> TournamentEvent {
        const auto& [game, winner, grounds] = request;
        const StoredGame before = require_game(database, game);
        const auto name = [&](Seat seat) { return state.players[before.players[seat]].name; };
        const PerSeat<std::string> names{{name(Seat::first), name(Seat::second)}};
        const bool is_none = winner == "none" && std::ranges::count(names.values, winner) == 0;
        const auto seat = is_none ? std::nullopt : seat_named(names, winner);
        if (!seat && !is_none) {
            throw UsageError(fmt::format("the winner of {} must be one of its players, first, "
                                         "second or none, not {}",
                                         describe_game(state, before), in_quotes(winner)));
        }
        save_ruling(database, game, seat, grounds);
        return {.kind = EventKind::ruling,
                .text = fmt::format("Overruled {}, now {}: {}", describe_game(state, before),
                                    seat ? "won by " + name(*seat) : "undecided", grounds),
                .game = game};
    });
}

std::string carry_out(Database& database, const EnterRequest& request) {
    return fmt::to_string(fmt::join(enter_games(database, request.games), "\n"));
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
    std::string ending = game.result ? "won by " + name(game.result->winner) : "undecided";
    if (game.result && game.result->reason != Reason::unknown) {
        ending += ", ";
        std::ranges::replace_copy(name_of(game.result->reason), std::back_inserter(ending), '-',
                                  ' ');
    }
    return fmt::format("game {} ({} - {}, {})", game.game, name(Seat::first), name(Seat::second),
                       ending);
}

} // namespace hexarena
