#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

const std::string searcher = entry("mcts", "hex-engine --playouts 300 --seed {seed}");

/// The player's last win rate, after checking that each evaluation is of a search for its own move.
double last_win_rate(const GameRecord& game, const std::string& player) {
    EXPECT_EQ(game.evaluations.size(), game.moves.size());
    std::vector<Evaluation> own;
    for (std::size_t move = 0; move < game.moves.size(); ++move) {
        if (const auto& evaluation = game.evaluations.at(move)) {
            EXPECT_EQ(game.players[chooser_of(game.rules, move)], player);
            EXPECT_EQ(evaluation->line.at(0), game.moves[move]);
            own.push_back(*evaluation);
        }
    }
    EXPECT_THAT(own, Contains(testing::Field(&Evaluation::visits, testing::Gt(10))));
    return own.at(own.size() - 1).win_rate;
}

} // namespace

TEST(Evaluations, AreKeptOnlyOnRequestAndChangeNoMove) {
    const std::string settings = R"("board": 9, "games": 4, "restart": true)";
    const League plain(settings, {searcher, level("random")});
    const League asked(settings + R"(, "evaluations": true)", {searcher, level("random")});
    plain.play();
    asked.play();
    EXPECT_EQ(essence_of(asked.games()), essence_of(plain.games()));
    EXPECT_THAT(plain.games(), Each(testing::Field(&GameRecord::evaluations, IsEmpty())));
    ASSERT_EQ(asked.games().size(), 4U);
    for (const GameRecord& game : asked.games()) {
        EXPECT_EQ(last_win_rate(game, "mcts") > 0.5, winner_of(game) == "mcts");
    }
}

TEST(Evaluations, ReachJsonAndSgfAndComeBackFromBoth) {
    const League league(R"("board": 7, "games": 1)", {searcher, level("random")});
    league.play("--evaluations");
    const auto json_of = [&](const std::string& source) {
        return json::parse(
            league.must_run("hex-record convert --to jsonl --metadata " + source).out);
    };
    const json game = json_of("t.db");
    const Evaluations stored = league.games().at(0).evaluations;
    ASSERT_EQ(game["evaluations"].size(), game["moves"].size());
    for (std::size_t move = 0; move < stored.size(); ++move) {
        EXPECT_NEAR(game["evaluations"][move].is_null() ? -1.0 : double(game["evaluations"][move]),
                    stored[move] ? stored[move]->win_rate : -1, 1e-6);
    }
    league.write("game.jsonl", game.dump());
    league.must_run("hex-record convert t.db --to sgf -o game.sgf");
    for (const std::string copy : {"game.jsonl", "game.sgf"}) {
        for (const std::string key : {"evaluations", "visits", "lines"}) {
            EXPECT_EQ(json_of(copy).at(key), game.at(key)) << copy;
        }
        EXPECT_EQ(league.run("hex-record validate " + copy + " 2>&1 | grep -c warning:").out,
                  "0\n");
    }
}

TEST(Evaluations, AreAskedForOffTheClock) {
    const League league(R"("board": 3, "games": 1, "time": 1, "evaluations": true)",
                        {entry("slow to say", "sh slow.sh"), level("random")});
    league.write("slow.sh", R"(while read -r line; do
        [ "$line" = hexarena-evaluation ] && sleep 1.2; echo "$line"; done | hex-engine --playouts 20)");
    league.play();
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::connection)));
    EXPECT_THAT(league.games().at(0).evaluations, Contains(testing::Ne(std::nullopt)));
}

TEST(Evaluations, ComeFromTheRealMoHex) {
    PATH_OR_SKIP(mohex, "HEXARENA_MOHEX");
    const League league(
        R"("board": 9, "games": 8, "evaluations": true)",
        {entry("mohex", mohex->string(), R"("setup": ["param_mohex max_games 300"])"),
         entry("other", "fake-engine")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    // MoHex stops searching once it has proved a win, which can come while its win rate is low.
    double sum = 0;
    for (const GameRecord& game : league.games()) {
        EXPECT_EQ(winner_of(game), "mohex");
        sum += last_win_rate(game, "mohex");
    }
    EXPECT_GT(sum / 8, 0.5);
}

} // namespace hexarena::test
