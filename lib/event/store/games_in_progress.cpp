#include "lib/event/store/games_in_progress.hpp"

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/event/store/sql.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 3> activity_names{"interrupted", "waiting", "thinking"};

void expect_legal(const Rules& rules, const std::vector<Move>& moves) {
    try {
        const Game replayed(rules, moves);
    } catch (const Error& illegal) {
        throw DamagedData(std::string("in a game in progress, ") + illegal.what());
    }
}

std::vector<ClockCorrection> parse_corrections(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    expect_consistent(words.size() % 3 == 0);
    std::vector<ClockCorrection> corrections;
    constexpr const char* what = "the correction of a clock";
    for (auto word = words.begin(); word != words.end(); word += 3) {
        corrections.push_back({expect_valid(parse_number<std::size_t>(word[0]), what),
                               expect_valid(parse_seat(word[1]), what),
                               Seconds(expect_valid(parse_number<double>(word[2]), what))});
    }
    return corrections;
}

GameInProgress game_in_progress_in(const sql::Row& row, const std::vector<StoredPlayer>& players,
                                   const std::map<int, TournamentRules>& rules) {
    const auto player = [&](const char* column) { return players[row.player(column)].name; };
    const auto clock = [&](const char* column) {
        return row.is_null(column) ? std::nullopt : std::optional(Seconds(row.real(column)));
    };
    GameInProgress game{
        .game = row.wide("fixture"),
        .fixture = {row.number("match"), row.number("number")},
        .players = {{player("first"), player("second")}},
        .rules = expect_entry(rules, row.number("rules")).rules,
        .conditions = static_cast<std::uint64_t>(row.wide("conditions")),
        .progress = parse_stored_moves(row.chars("moves"), row.chars("microseconds"),
                                       row.chars("evaluations")),
        .clocks = {{clock("first_clock"), clock("second_clock")}},
        .activity =
            expect_valid(enumerator_named<GameActivity>(row.chars("activity"), activity_names),
                         "the state of a game in progress"),
        .opening_length = row.number("opening_length")};
    game.progress.corrections = parse_corrections(row.chars("corrections"));
    game.progress.is_directed = row.number("is_directed") != 0;
    game.progress.seconds.resize(game.progress.moves.size());
    game.progress.thinking = Seconds(row.real("thinking"));
    expect_consistent(game.fixture.match >= 0 && game.fixture.number >= 0 &&
                      game.opening_length >= 0 &&
                      game.opening_length <= std::ssize(game.progress.moves));
    expect_legal(game.rules, game.progress.moves);
    return game;
}

/// `source` is a query for the columns of both tables of games in progress.
std::vector<GameInProgress> load_games_from(Database& database, const std::string& source) {
    std::vector<GameInProgress> games;
    database.transact([&](SQLite::Database&) {
        const std::vector<StoredPlayer> players = load_players(database);
        const std::map<int, TournamentRules> rules = load_all_rules(database);
        games = sql::list(
            database,
            "SELECT source.*, match, number, iif(number % 2, b, a) AS first, "
            "iif(number % 2, a, b) AS second FROM (" +
                source +
                ") AS source "
                "JOIN fixtures ON fixtures.id = fixture "
                "JOIN matches ON matches.id = match ORDER BY fixture",
            [&](const sql::Row& row) { return game_in_progress_in(row, players, rules); });
    });
    return games;
}

} // namespace

void save_game_in_progress(Database& database, const GameInProgress& game) {
    const auto clock = [&](Seat seat) {
        return game.clocks[seat] ? std::optional(game.clocks[seat]->count()) : std::nullopt;
    };
    const PlayedGame& played = game.progress;
    database.transact([&](SQLite::Database& connection) {
        sql::run(connection,
                 "INSERT OR REPLACE INTO games_in_progress "
                 "VALUES (?, (SELECT max(id) FROM rules), ?, ?, ?, ?, ?, ?, ?, ?)",
                 game.game, static_cast<std::int64_t>(game.conditions), to_string(played.moves),
                 microseconds_text(played.seconds), evaluations_text(played.evaluations),
                 played.thinking.count(), clock(Seat::first), clock(Seat::second),
                 activity_names[static_cast<std::size_t>(game.activity)]);
        sql::run(connection, "INSERT OR REPLACE INTO directions VALUES (?, ?, ?, ?)", game.game,
                 game.opening_length, corrections_text(played.corrections),
                 played.is_directed ? 1 : 0);
    });
}

void forget_game_in_progress(Database& database, GameId game) {
    sql::execute(database, "DELETE FROM games_in_progress WHERE fixture = ?", game);
}

void note_change_in_games(Database& database, PlayerId player, bool go_on) {
    // A game that an earlier change has outdated stays so.
    sql::execute(database,
                 "UPDATE games_in_progress SET conditions = ?2 WHERE conditions != 0 AND EXISTS "
                 "(SELECT 1 FROM fixtures JOIN matches ON matches.id = match "
                 "WHERE fixtures.id = fixture AND ?1 IN (a, b))",
                 player,
                 static_cast<int>(go_on ? GameInProgress::any_engines : GameInProgress::outdated));
}

void mark_as_interrupted(Database& database, std::optional<GameId> game) {
    sql::execute(database,
                 "UPDATE games_in_progress SET activity = 'interrupted' "
                 "WHERE ?1 IS NULL OR fixture = ?1",
                 game);
}

std::vector<GameInProgress> load_games_in_progress(Database& database) {
    return load_games_from(database,
                           "SELECT * FROM games_in_progress LEFT JOIN directions USING (fixture)");
}

std::optional<GameInProgress> load_game_to_reopen(Database& database, GameId game) {
    const std::vector<GameInProgress> found = load_games_from(
        database,
        fmt::format(
            "SELECT fixture, rules, 0 AS conditions, moves, microseconds, evaluations.text "
            "AS evaluations, 0 AS thinking, NULL AS first_clock, NULL AS second_clock, "
            "'interrupted' AS activity, corrections, 0 AS is_directed, iif(opening = '', 0, "
            "1 + length(opening) - length(replace(opening, ' ', ''))) AS opening_length "
            "FROM results JOIN records ON records.result = id "
            "LEFT JOIN evaluations ON evaluations.result = id "
            "LEFT JOIN clock_corrections ON clock_corrections.result = id "
            "WHERE fixture = {} AND NOT superseded AND opening IS NOT NULL",
            game));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::string corrections_text(const std::vector<ClockCorrection>& corrections) {
    std::string text;
    for (const auto& [moves, seat, added] : corrections) {
        text +=
            fmt::format("{}{} {} {}", text.empty() ? "" : " ", moves, name_of(seat), added.count());
    }
    return text;
}

std::string microseconds_text(const std::vector<float>& seconds) {
    std::string text;
    for (const float spent : seconds) {
        text.append(text.empty() ? "" : " ").append(std::to_string(std::llround(spent * 1e6)));
    }
    return text;
}

PlayedGame parse_stored_moves(std::string_view moves, std::string_view microseconds,
                              std::string_view evaluations) {
    PlayedGame game{.evaluations = parse_evaluations(evaluations)};
    for (const std::string_view word : split_words(moves)) {
        game.moves.push_back(expect_valid(parse_move(word), "a move"));
    }
    for (const std::string_view word : split_words(microseconds)) {
        game.seconds.push_back(static_cast<float>(
            expect_valid(parse_number<double>(word), "the time of a move") / 1e6));
    }
    game.seconds.resize(game.seconds.empty() ? 0 : game.moves.size());
    game.evaluations.resize(game.evaluations.empty() ? 0 : game.moves.size());
    return game;
}

} // namespace hexarena
