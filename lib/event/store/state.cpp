#include "lib/event/store/state.hpp"

#include <algorithm>
#include <exception>
#include <new>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {
namespace {

/// Parses a column of JSON text, and turns a failure into `DamagedData`.
template <typename Parser>
auto parse_column(const std::string& text, Parser parse) {
    try {
        return parse(text);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        throw DamagedData(error.what());
    }
}

void load_drawn_values(Database& database, Ledger& ledger) {
    sql::for_each_row(database, "SELECT purpose, number, numbers FROM drawn_values ORDER BY id",
                      [&](const sql::Row& row) {
                          DrawnValues drawn{row.text(0), row.number(1)};
                          for (const std::string_view word : split_words(row.chars(2))) {
                              drawn.values.push_back(
                                  expect_valid(parse_number<double>(word), "a drawn value"));
                          }
                          ledger.drawn.push_back(std::move(drawn));
                      });
}

void load_lineup(Database& database, Ledger& ledger) {
    sql::for_each_row(database, "SELECT id, position, withdrawn FROM players ORDER BY position",
                      [&](const sql::Row& row) {
                          const PlayerId player = row.player(0);
                          if (!row.is_null(1)) {
                              ledger.lineup.push_back(player);
                          }
                          if (row.number(2) != 0) {
                              ledger.withdrawn.push_back(player);
                          }
                      });
}

void load_course_roles(Database& database, std::vector<StoredPlayer>& players) {
    sql::for_each_row(
        database, "SELECT player, weight, threshold, student_number, files_hash FROM course_roles",
        [&](const sql::Row& row) {
            StoredPlayer& player = players[row.player(0)];
            if (!row.is_null(1)) {
                player.course.reference = {
                    row.real(1), row.is_null(2) ? std::nullopt : std::optional(row.real(2))};
            }
            player.course.number = row.text(3);
            player.files_hash = row.text(4);
        });
}

void load_matches(Database& database, Ledger& ledger) {
    const auto is_player = [&](PlayerId id) { return id >= 0 && id < ledger.player_count; };
    sql::for_each_row(
        database, "SELECT id, stage, a, b, length, first_opening FROM matches ORDER BY id",
        [&](const sql::Row& row) {
            const Encounter encounter{row.number(1), row.number(2), row.optional_number(3),
                                      row.number(4), row.number(5)};
            expect_consistent(is_player(encounter.a) && is_player(encounter.b.value_or(0)) &&
                              encounter.stage >= Encounter::unscheduled && encounter.length >= 0 &&
                              encounter.first_opening >= 0 &&
                              ledger.add(encounter) == row.number(0));
        });
}

void load_departures(Database& database, Ledger& ledger) {
    sql::for_each_row(
        database, "SELECT player, terms, turn FROM departures", [&](const sql::Row& row) {
            const PlayerId player = row.player(0);
            const auto terms =
                enumerator_named<WithdrawalTerms>(row.chars(1), withdrawal_term_names);
            ledger.departures[player] = {expect_valid(terms, "the kind of a withdrawal"),
                                         row.number(2)};
        });
}

void load_games(Database& database, const std::set<PlayerId>& replayed, TournamentState& state) {
    const std::map<int, TournamentRules> rules = load_all_rules(database);
    const auto load_game = [&](const sql::Row& row) {
        state.last_game = row.wide(0);
        const Fixture fixture{row.number(1), row.number(2)};
        expect_consistent(fixture.match >= 0 && fixture.match < std::ssize(state.ledger.matches()));
        Match& match = state.ledger.match(fixture.match);
        expect_consistent(fixture.number >= 0 && fixture.number < std::numeric_limits<int>::max() &&
                          match.b);
        const bool is_replayed = replayed.contains(match.a) || replayed.contains(*match.b);
        if (row.is_null(3) || (is_replayed && !row.is_null(6))) {
            state.unplayed[state.last_game] = fixture;
            return;
        }
        const auto winner = parse_seat(row.chars(4));
        GameTrace trace;
        if (winner && !row.is_null(6)) {
            trace = trace_of(expect_entry(rules, row.number(3)).rules, row.chars(6), row.wide(7),
                             Result{*winner, expect_valid(parse_reason(row.chars(5)),
                                                          "the reason for a result")});
        }
        match.record(fixture.number, winner, trace);
        if (row.number(8) == 0 && row.chars(5) == name_of(Reason::forfeit)) {
            match.mark_as_forfeit(fixture.number);
        }
    };
    sql::for_each_row(
        database,
        "SELECT fixtures.id, match, number, rules, "
        "iif(grounds IS NULL, results.winner, rulings.winner), "
        "iif(grounds IS NULL, reason, 'ruling'), opening, moves_hash, length FROM fixtures "
        "LEFT JOIN results ON fixture = fixtures.id AND NOT superseded "
        "LEFT JOIN rulings ON result = results.id ORDER BY fixtures.id",
        load_game);
    sql::for_each_row(database, "SELECT fixture FROM abandoned", [&](const sql::Row& row) {
        if (const auto game = state.unplayed.find(row.wide(0)); game != state.unplayed.end()) {
            state.ledger.match(game->second.match).abandon(game->second.number);
        }
    });
}

} // namespace

std::optional<PlayerId> TournamentState::find_player(const std::string& name) const {
    const auto found = std::ranges::find(players, name, &StoredPlayer::name);
    return found == players.end() ? std::nullopt : std::optional<PlayerId>(found - players.begin());
}

void TournamentState::set_rules(std::optional<TournamentRules> new_rules) {
    rules = std::move(new_rules);
    ledger.anchors.clear();
    for (const auto& [name, rating] : rules ? rules->anchors : NamedAnchors()) {
        if (const auto player = find_player(name)) {
            ledger.anchors.push_back({*player, rating});
        }
    }
    ledger.references.clear();
    for (PlayerId player = 0; player < std::ssize(players); ++player) {
        if (const auto& reference = players[player].course.reference) {
            ledger.references[player] = *reference;
        }
    }
}

std::optional<TournamentRules> load_rules(Database& database) {
    std::optional<TournamentRules> rules;
    sql::for_each_row(
        database, "SELECT json FROM rules ORDER BY id DESC LIMIT 1",
        [&](const sql::Row& row) { rules = parse_column(row.text(0), parse_tournament_rules); });
    return rules;
}

std::map<int, TournamentRules> load_all_rules(Database& database) {
    return sql::map(database, "SELECT id, json FROM rules", [](const sql::Row& row) {
        return std::pair(row.number(0), parse_column(row.text(1), parse_tournament_rules));
    });
}

std::vector<StoredPlayer> load_players(Database& database) {
    std::vector<StoredPlayer> players;
    database.transact([&](SQLite::Database&) {
        sql::for_each_row(
            database,
            "SELECT players.name, identity, program, engine_name, engine_version, dialect, "
            "max(versions.id), players.id, series.name, coalesce(swept, '{}'), inputs "
            "FROM players JOIN versions ON versions.player = players.id "
            "LEFT JOIN series ON series.player = players.id GROUP BY players.id ORDER BY "
            "players.id",
            [&](const sql::Row& row) {
                expect_consistent(row.wide(7) == std::ssize(players));
                players.push_back(
                    {row.text(0),
                     {parse_column(row.text(1), parse_facts), row.text(2), row.text(3), row.text(4),
                      row.text(5), row.is_null(10) ? std::nullopt : std::optional(row.text(10))},
                     {row.text(8), parse_column(row.text(9), parse_facts)}});
            });
        expect_consistent(std::ssize(players) == sql::count_players(database));
        load_course_roles(database, players);
    });
    return players;
}

std::vector<StoredVersion> load_versions(Database& database) {
    return sql::list(database,
                     "SELECT versions.id, name, identity, inputs FROM versions "
                     "JOIN players ON players.id = player ORDER BY versions.id",
                     [](const sql::Row& row) {
                         return StoredVersion{row.number(0),
                                              row.text(1),
                                              {.identity = parse_column(row.text(2), parse_facts),
                                               .inputs = row.is_null(3)
                                                             ? std::nullopt
                                                             : std::optional(row.text(3))}};
                     });
}

std::map<PlayerId, std::string> load_suspensions(Database& database) {
    return sql::map(database, "SELECT player, cause FROM suspensions",
                    [](const sql::Row& row) { return std::pair(row.player(0), row.text(1)); });
}

TournamentState load_state(Database& database, const std::set<PlayerId>& replayed) {
    TournamentState state;
    database.transact([&](SQLite::Database&) {
        state.players = load_players(database);
        state.set_rules(load_rules(database));
        state.ledger.player_count = static_cast<int>(state.players.size());
        load_lineup(database, state.ledger);
        state.suspended = load_suspensions(database);
        load_departures(database, state.ledger);
        load_matches(database, state.ledger);
        load_games(database, replayed, state);
        load_drawn_values(database, state.ledger);
        expect_consistent(!state.rules || state.rules->format->fits(state.ledger));
    });
    return state;
}

TournamentState load_existing_state(Database& database) {
    TournamentState state = load_state(database);
    if (!state.rules) {
        throw Error(database.path().string() + " holds no tournament yet");
    }
    return state;
}

} // namespace hexarena
