#include "lib/event/store/games_in_progress.hpp"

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
                         "the state of a game in progress")};
    game.progress.seconds.resize(game.progress.moves.size());
    game.progress.thinking = Seconds(row.real("thinking"));
    expect_consistent(game.fixture.match >= 0 && game.fixture.number >= 0);
    expect_legal(game.rules, game.progress.moves);
    return game;
}

} // namespace

void save_game_in_progress(Database& database, const GameInProgress& game) {
    const auto clock = [&](Seat seat) {
        return game.clocks[seat] ? std::optional(game.clocks[seat]->count()) : std::nullopt;
    };
    const PlayedGame& played = game.progress;
    sql::execute(database,
                 "INSERT OR REPLACE INTO games_in_progress "
                 "VALUES (?, (SELECT max(id) FROM rules), ?, ?, ?, ?, ?, ?, ?, ?)",
                 game.game, static_cast<std::int64_t>(game.conditions), to_string(played.moves),
                 microseconds_text(played.seconds), evaluations_text(played.evaluations),
                 played.thinking.count(), clock(Seat::first), clock(Seat::second),
                 activity_names[static_cast<std::size_t>(game.activity)]);
}

void forget_game_in_progress(Database& database, GameId game) {
    sql::execute(database, "DELETE FROM games_in_progress WHERE fixture = ?", game);
}

void outdate_games_in_progress(Database& database, PlayerId player) {
    sql::execute(database,
                 "UPDATE games_in_progress SET conditions = 0 WHERE EXISTS (SELECT 1 FROM fixtures "
                 "JOIN matches ON matches.id = match WHERE fixtures.id = fixture AND ? IN (a, b))",
                 player);
}

void mark_as_interrupted(Database& database, std::optional<GameId> game) {
    sql::execute(database,
                 "UPDATE games_in_progress SET activity = 'interrupted' "
                 "WHERE ?1 IS NULL OR fixture = ?1",
                 game);
}

std::vector<GameInProgress> load_games_in_progress(Database& database) {
    std::vector<GameInProgress> games;
    database.transact([&](SQLite::Database&) {
        const std::vector<StoredPlayer> players = load_players(database);
        const std::map<int, TournamentRules> rules = load_all_rules(database);
        sql::for_each_row(database,
                          "SELECT games_in_progress.*, match, number, "
                          "iif(number % 2, b, a) AS first, "
                          "iif(number % 2, a, b) AS second FROM games_in_progress "
                          "JOIN fixtures ON fixtures.id = fixture "
                          "JOIN matches ON matches.id = match ORDER BY fixture",
                          [&](const sql::Row& row) {
                              games.push_back(game_in_progress_in(row, players, rules));
                          });
    });
    return games;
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
