// Released functions that only lib/compat still has.

#include <sys/wait.h>

#include <gmock/gmock.h>

#include "lib/compat/config/format_config.hpp"
#include "lib/compat/games/csv_date.hpp"
#include "lib/compat/games/text_kind.hpp"
#include "lib/compat/job/engine_pool.hpp"
#include "lib/compat/os/spawn.hpp"
#include "lib/compat/store/queries.hpp"
#include "lib/record/identity.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {

TEST(Released, TextsAreRecognisedAndReadByKind) {
    for (const auto& [text, kind, moves] :
         std::vector<std::tuple<std::string, TextKind, std::string>>{
             {"(;GM[11]SZ[3];B[a1])", TextKind::sgf, "a1"},
             {R"({"moves":["b2"]})", TextKind::json, "b2"},
             {"c3 swap\n", TextKind::lines, "c3 swap"},
             {"first,second,winner\na,b,a\n", TextKind::results_only, ""},
             {"Dear reader,\n", TextKind::other, ""}}) {
        ByteStream bytes(std::string_view{text});
        TextStream stream(bytes);
        EXPECT_EQ(recognise(stream), kind) << text;
        std::string read;
        read_games(stream, kind, {},
                   [&](ParsedGame& game) { read += to_string(game.record.moves); });
        EXPECT_EQ(read, moves);
    }
}

TEST(Released, CsvDatesBecomeIsoText) {
    EXPECT_EQ(parse_csv_date("01/02/2024", DateOrder::day_first), "2024-02-01");
    EXPECT_EQ(parse_csv_date("01/02/2024", DateOrder::unknown), std::nullopt);
}

TEST(Released, FormatSettingsAreReadAlone) {
    const FormatSettings format = read_format_settings(ConfigNode::parse(
        R"({"format": "knockout", "games": 4, "board": "not ours to read"})", "t.json"));
    EXPECT_EQ(format.kind, TournamentFormat::knockout);
    EXPECT_EQ(format.games, 4);
    EXPECT_EQ(format.playoffs, 5);
}

TEST(Released, SpawnStartsAChild) {
    int status = 0;
    ::waitpid(spawn({.arguments = {"sh", "-c", "exit 7"}}, {}), &status, 0);
    EXPECT_EQ(WEXITSTATUS(status), 7);
    EXPECT_THROW(spawn({.arguments = {"/no/such/program"}}, {}), UnrunnableProgram);
}

TEST(Released, TheEnginePoolFindsEnginesByName) {
    const Cancellation cancellation;
    Transcript transcript;
    EnginePool pool(cancellation, transcript);
    GameJob job;
    job.entrants[Seat::first].engine = {
        .name = "a",
        .launch = {
            .arguments = {"sh", "-c",
                          "echo hello >&2; while read -r line; do printf '= Plain\\n\\n'; done"}}};

    EXPECT_EQ(pool.prepare(job, Seat::first).greeting().name, "Plain");
    EXPECT_EQ(pool.error_tail("a"), "hello\n");
    pool.kill("a");
    EXPECT_EQ(pool.error_tail("a"), "");
}

TEST(Released, AStoredGameIsFoundByItsMoves) {
    const Sandbox box;
    copy_file(source_dir() / "tests/e2e/hex-tourney/databases/version-1.db", box / "t.db");
    const Conditions conditions = read_conditions(box / "t.db");
    EXPECT_GE(conditions.players.size(), 2U);

    Database database(box / "t.db", Database::Access::read);
    std::vector<GameRecord> records;
    read_stored_games(database, [&](GameRecord&& record) { records.push_back(std::move(record)); });
    const StoredGame first = list_games(database).at(0);
    const std::int64_t hash = stored_moves_hash(records.at(0).moves, conditions.rules.rules.size);
    EXPECT_EQ(find_same_game(database, first.players, hash), first.game);
    EXPECT_EQ(find_same_game(database, first.players, hash + 1), std::nullopt);
}

} // namespace hexarena::test
