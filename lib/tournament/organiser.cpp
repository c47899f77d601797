#include "lib/tournament/organiser.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/phrases.hpp"
#include "lib/core/ascii.hpp"
#include "lib/core/near_miss.hpp"
#include "lib/schedule/schedule.hpp"
#include "lib/source/source_reader.hpp"
#include "lib/store/inquiries.hpp"
#include "lib/store/writer.hpp"

namespace hexarena {
namespace {

using Decision = std::function<std::string(Database&, const TournamentState&)>;

std::string decide(const std::filesystem::path& path, const Decision& decision) {
    Database database(path, Database::Access::write);
    std::string event;
    database.transact([&](SQLite::Database&) {
        event = decision(database, load_existing_state(database));
        save_event(database, event);
    });
    return event;
}

PlayerId require_player(const TournamentState& state, const std::string& name) {
    if (const auto player = state.find_player(name)) {
        return *player;
    }
    std::vector<std::string> names;
    std::ranges::transform(state.players, std::back_inserter(names), &StoredPlayer::name);
    throw UsageError("nobody in this tournament is called " + in_quotes(name) +
                     suggest_near_miss(name, names));
}

StoredGame require_game(Database& database, GameId game) {
    if (const auto found = find_game(database, game)) {
        return *found;
    }
    throw UsageError(
        fmt::format("there is no finished game {}; hex-tourney games lists them", game));
}

std::string describe_game(const TournamentState& state, const StoredGame& game) {
    const auto name = [&](Seat seat) { return state.players[game.players[seat]].name; };
    return fmt::format("game {} ({} - {}, {})", game.game, name(Seat::first), name(Seat::second),
                       game.result ? fmt::format("won by {}, {}", name(game.result->winner),
                                                 name_of(game.result->reason))
                                   : "undecided");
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

/// The earliest unplayed game with these seats, or else a new one that no schedule asks for.
Fixture place_for(Database& database, Ledger& ledger, PerSeat<PlayerId> players) {
    const auto fits = [&](const Match& match, int number) {
        return match.score(number) == GameScore::unplayed &&
               match.player_in(Seat::first, number) == players[Seat::first] &&
               match.player_in(Seat::second, number) == players[Seat::second];
    };
    for (int index = 0; index < std::ssize(ledger.matches()); ++index) {
        const Match& match = ledger.matches()[index];
        for (int number = 0; match.b && number < std::min(match.length, match.extent() + 2);
             ++number) {
            if (fits(match, number)) {
                return {index, number};
            }
        }
    }
    Fixture extra{
        ledger.add({Encounter::unscheduled, players[Seat::first], players[Seat::second]})};
    save_match(database, extra.match, ledger.matches()[extra.match]);
    while (!fits(ledger.matches()[extra.match], extra.number)) {
        ++extra.number;
    }
    return extra;
}

void require_fit(const GameRecord& record, const Rules& rules) {
    if (record.rules.size != rules.size || record.rules.variant != rules.variant) {
        throw UsageError("its board or variant is not the tournament's " + to_string(rules.size));
    }
    if (!record.result) {
        throw UsageError("it has no winner");
    }
    if (record.players[Seat::first] == record.players[Seat::second]) {
        throw UsageError("it needs the names of two players");
    }
    const Game legal_under_these_rules(rules, record.moves);
}

std::string enter_game(Database& database, TournamentState& state, const GameRecord& record) {
    const Rules& rules = state.rules->rules;
    require_fit(record, rules);
    const PerSeat<PlayerId> players{{require_player(state, record.players[Seat::first]),
                                     require_player(state, record.players[Seat::second])}};
    if (const auto same =
            find_same_game(database, players, stored_moves_hash(record.moves, rules.size));
        same && !record.moves.empty()) {
        throw UsageError(fmt::format("it is already stored, as game {}", *same));
    }
    const Fixture fixture = place_for(database, state.ledger, players);
    const auto numbered = std::ranges::find_if(
        state.unplayed, [&](const auto& entry) { return entry.second == fixture; });
    const GameId game = numbered != state.unplayed.end() ? numbered->first : ++state.last_game;
    if (numbered == state.unplayed.end()) {
        save_fixtures(database, {{game, fixture}});
    }
    save_games(database, rules, {{game, players, {record.moves, record.seconds, record.result}}});
    Match& match = state.ledger.match(fixture.match);
    match.record(fixture.number, record.result->winner);
    return fmt::format("Entered {}, played elsewhere, {}.",
                       describe_game(state, {game, players, record.result}),
                       match.stage == Encounter::unscheduled ? "as an extra game"
                                                             : "in place of a scheduled game");
}

} // namespace

std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            bool undo) {
    return decide(database, [&](Database& open, const TournamentState& state) {
        const PlayerId player = require_player(state, name);
        if ((std::ranges::count(state.ledger.withdrawn, player) > 0) != undo) {
            throw UsageError(in_quotes(name) +
                             (undo ? " is not withdrawn" : " is already withdrawn"));
        }
        save_withdrawal(open, player, !undo);
        return undo ? "Reinstated " + name + '.'
                    : "Withdrew " + name + "; its finished games stand.";
    });
}

std::string order_replay(const std::filesystem::path& database, GameId game,
                         const std::string& grounds) {
    return decide(database, [&](Database& open, const TournamentState& state) {
        const StoredGame before = require_game(open, game);
        supersede_result(open, game);
        TournamentState after = load_state(open);
        const Fixture fixture = after.unplayed.at(game);
        Schedule schedule(std::move(after.ledger), state.rules->format);
        schedule.replan();
        if (!schedule.wants(fixture) ||
            schedule.ledger().open_games(schedule.ledger().matches()[fixture.match]) == 0) {
            throw UsageError(
                fmt::format("no run would play {} again, as it is not in the schedule; "
                            "to annul it, use overrule --winner none",
                            describe_game(state, before)));
        }
        return fmt::format("Set aside {}, to be played again by the next run{}{}",
                           describe_game(state, before), grounds.empty() ? "." : ": ", grounds);
    });
}

std::string overrule_game(const std::filesystem::path& database, GameId game,
                          const std::string& winner, const std::string& grounds) {
    if (trim(grounds).empty()) {
        throw UsageError("a ruling needs a reason");
    }
    return decide(database, [&](Database& open, const TournamentState& state) {
        const StoredGame before = require_game(open, game);
        const auto seat = seat_named(state, before, winner);
        save_ruling(open, game, seat, grounds);
        return fmt::format(
            "Overruled {}, now {}: {}", describe_game(state, before),
            seat ? "won by " + state.players[before.players[*seat]].name : "undecided", grounds);
    });
}

std::string enter_games(const std::filesystem::path& database, const SourceOptions& sources) {
    std::vector<GameRecord> records;
    const SourceSummary summary =
        read_sources(sources, [&](const SourceGame& game) { records.push_back(game.record); });
    if (records.empty()) {
        summary.fail_for_lack_of_games();
    }
    if (summary.errors > 0) {
        throw Error("a record has errors, so no game was entered");
    }
    Database open(database, Database::Access::write);
    std::vector<std::string> events;
    open.transact([&](SQLite::Database&) {
        TournamentState state = load_existing_state(open);
        for (const GameRecord& record : records) {
            try {
                events.push_back(enter_game(open, state, record));
            } catch (const Error& error) {
                throw Error(fmt::format("record {} cannot be entered, so none was: {}",
                                        events.size() + 1, error.what()));
            }
            save_event(open, events.back());
        }
    });
    return fmt::format("{}", fmt::join(events, "\n"));
}

} // namespace hexarena
