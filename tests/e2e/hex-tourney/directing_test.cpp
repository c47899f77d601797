// What a director does to a game in progress: pauses, clocks, going back, and operators' seats.

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

std::string one_game_with(const std::string& time) {
    return R"("board": 5, "games": 1, "swap": false, "openings": "none", "time": )" + time;
}

/// `a` stalls at its third move while the file `held` exists.
void stall_after_four_moves(const League& league, const std::string& settings) {
    league.configure(settings, {fake("a", "hold=3"), fake("b")});
    league.write("held", "");
}

std::string first_moves(const GameRecord& game, std::size_t count) {
    return to_string(std::span(game.moves).first(count));
}

std::vector<double> clocks_in(const std::string& status) {
    return json::parse(status)["playing"].at(0)["clocks"];
}

/// Plays the tournament at a terminal, where what `typist` prints is typed. `seen TEXT N` waits
/// until that many lines of the screen have the text.
Ran run_at_terminal(const League& league, const std::string& typist) {
    return league.run(R"sh(touch screen
        seen() { until (($(grep -c "$1" screen) >= $2)); do ((SECONDS < 60)) || exit; sleep 0.02; done; }
        { )sh" + typist +
                      "; } | script -qfec 'hex-tourney run t.json' screen");
}

} // namespace

TEST(Pause, StopsTheClockOfAnEngineThatIsThinking) {
    const League league;
    stall_after_four_moves(league, one_game_with("4"));
    const Ran ran = league.play_while(R"(await 'saved_moves 4'; hex-tourney pause t.db
        status >one; sleep 4.5; status >two; hex-tourney resume t.db; rm held; wait $manager)");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(clocks_in(league.read("one")), clocks_in(league.read("two")));
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::connection)));
}

TEST(Pause, LeavesAStalledEngineToLoseOnTimeAfterIt) {
    const League league;
    stall_after_four_moves(league, one_game_with("3"));
    league.play_while(R"(await 'saved_moves 4'; hex-tourney pause t.db; sleep 0.3
        hex-tourney resume t.db; wait $manager)");
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::time)));
}

TEST(ClockCorrection, SavesAnEngineWhoseFlagIsAboutToFall) {
    const League league;
    stall_after_four_moves(league, one_game_with("4"));
    const Ran ran = league.play_while(R"(await 'saved_moves 4'
        hex-tourney clock t.db 1 a --add 600 --reason 'the line was down'; status >now
        sleep 4.5; rm held; wait $manager)");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(clocks_in(league.read("now")),
                ElementsAre(testing::DoubleNear(602, 2), testing::DoubleNear(3, 1)));
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::connection)));
    EXPECT_EQ(
        events_of(league),
        "Added 600 s to the clock of a in game 1 (a - b), after 4 moves: the line was down\n");
}

TEST(ClockCorrection, CanEndALongThought) {
    const League league;
    stall_after_four_moves(league, one_game_with("6000"));
    league.play_while(R"(await 'saved_moves 4'; hex-tourney clock t.db 1 first --set 0.3
        await 'grep -q "b wins" progress'; wait $manager)");
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::time)));
}

TEST(ClockCorrection, OutlastsTheRunAndWorksWithoutOne) {
    const League league(R"("board": 5, "games": 1, "openings": ["a1 b2 c3 d4"], "time": "600+5")",
                        {fake("a", "hold=1"), fake("b")});
    league.write("held", "");
    league.play_while(R"(await 'saved_moves 4'; hex-tourney clock t.db 1 b --set 77
        kill -KILL $manager; wait $manager)");
    league.must_run("hex-tourney clock t.db 1 a --set 50; hex-tourney clock t.db 1 b --add -7");
    EXPECT_THAT(clocks_in(status_of(league).dump()), ElementsAre(50, 70));

    league.play_while(R"(await 'status | grep -q "interrupted.:false"'; status >now
        kill -KILL $manager; wait $manager)");
    EXPECT_THAT(clocks_in(league.read("now")), ElementsAre(testing::DoubleNear(40, 10), 70));

    // The time of the unfinished move comes back, and the corrections stand.
    league.must_run("hex-tourney clock t.db 1 a --set 30; hex-tourney replay t.db 1 --from-move 4");
    EXPECT_THAT(clocks_in(status_of(league).dump()), ElementsAre(30, 70));

    for (const auto& [arguments, words] :
         {std::pair("1 c --add 1", R"("c" does not play in game 1)"),
          {"2 a --add 1", "game 2 is not in progress"},
          {"1 b --add -71", "less than no time"},
          {"1 b --set -1", "less than no time"},
          {"1 b --add nan", "at most"},
          {"1 b", "--add SECONDS or --set"}}) {
        const Ran refused = league.run(std::string("hex-tourney clock t.db ") + arguments);
        EXPECT_THAT(refused, ExitsWith(2));
        EXPECT_THAT(refused.err, HasSubstr(words));
    }
}

TEST(FromMove, AFinishedGameGoesOnWithItsMovesAndClocks) {
    const League league;
    league.configure(one_game_with(R"("2+0.01", "restart": true, "on_interruption": "replay")"),
                     {fake("a", "hold=3 sleep=0.1"), fake("b")});
    league.write("held", "");
    league.play();
    const GameRecord lost = league.games().at(0);
    ASSERT_THAT(lost, EndsBy(Reason::time));
    EXPECT_THAT(league.run("hex-tourney clock t.db 1 a --add 5").err, HasSubstr("--from-move"));
    EXPECT_THAT(league.run("hex-tourney replay t.db 1 --from-move 5").err,
                HasSubstr("only 4 moves"));
    EXPECT_EQ(league.games().size(), 1U);

    league.must_run("rm held; hex-tourney replay t.db 1 --from-move 3 --reason 'error point'");
    EXPECT_THAT(clocks_in(status_of(league).dump()),
                ElementsAre(testing::DoubleNear(2.02 - lost.seconds[0] - lost.seconds[2], 0.06),
                            testing::DoubleNear(2.01 - lost.seconds[1], 0.06)));
    league.must_run("hex-tourney clock t.db 1 a --add 60");
    ASSERT_THAT(league.play(), ExitsWith(0));
    const GameRecord game = league.games().at(0);
    EXPECT_THAT(game, EndsBy(Reason::connection));
    EXPECT_EQ(first_moves(game, 3), first_moves(lost, 3));
    EXPECT_EQ(std::vector(game.seconds.begin(), game.seconds.begin() + 3),
              std::vector(lost.seconds.begin(), lost.seconds.begin() + 3));

    // The correction belongs to the game from then on.
    league.must_run("hex-tourney replay t.db 1 --from-move 4");
    EXPECT_GT(clocks_in(status_of(league).dump()).at(0), 55);
    EXPECT_THAT(league.run("hex-tourney replay t.db 1 --from-move 2").err,
                HasSubstr("undoes 1 later correction"));
}

TEST(FromMove, AGameThatIsOverOnTheBoardKeepsFewerMoves) {
    const League league(one_game_with("60"), {fake("a"), fake("b")});
    league.play();
    const std::size_t length = league.games().at(0).moves.size();
    EXPECT_THAT(league.run(fmt::format("hex-tourney replay t.db 1 --from-move {}", length)).err,
                HasSubstr("keep fewer"));
    EXPECT_EQ(status_of(league)["complete"], true);
}

TEST(FromMove, AnEngineThatFailsAgainLosesAndGetsNoNewGame) {
    const League league(one_game_with("60"), {entry("a", "sh a.sh"), fake("b")});
    league.write("a.sh", "[ -e broken ] && exec fake-engine fault=crash at=1; exec fake-engine");
    league.play();
    league.must_run("touch broken; hex-tourney replay t.db 1 --from-move 4");
    league.play();
    EXPECT_THAT(league.games().at(0), EndsBy(Reason::crash));
    EXPECT_EQ(league.games().at(0).moves.size(), 4U);
}

TEST(FromMove, ARunningGameGoesBackAtOnce) {
    const League league;
    stall_after_four_moves(league, one_game_with("600"));
    const Ran ran = league.play_while(R"(await 'saved_moves 4'; status >before
        hex-tourney replay t.db 1 --from-move 9 && exit 9
        hex-tourney pause t.db; hex-tourney replay t.db 1 --from-move 2; status >after
        rm held; hex-tourney resume t.db; wait $manager)");
    ASSERT_THAT(ran, ExitsWith(0));
    std::vector<std::string> moves = json::parse(league.read("before"))["playing"][0]["moves"];
    EXPECT_THAT(
        events_of(league),
        HasSubstr(fmt::format("Took game 1 (a - b) back to move 2, without the moves {} {}.",
                              moves[2], moves[3])));
    moves.resize(2);
    EXPECT_EQ(json::parse(league.read("after"))["playing"][0]["moves"], moves);
    ASSERT_THAT(league.games(), ElementsAre(EndsBy(Reason::connection)));
    EXPECT_EQ(first_moves(league.games()[0], 2), moves[0] + ' ' + moves[1]);
}

TEST(FromMove, AReopenedGameComesBeforeThoseThatHaveNotBegun) {
    const League league(R"("board": 3, "games": 3, "swap": false, "openings": "none")",
                        {R"({"name": "Ezo", "human": true})", R"({"name": "Mo", "human": true})"});
    const Ran ran =
        run_at_terminal(league, R"sh(seen 'Press Enter to start' 1; printf '\nb2\n\nresign\n\n'
        seen 'Press Enter to start' 2; hex-tourney replay t.db 1 --from-move 1
        seen 'Press Enter to start' 3; printf '\na1\n\nresign\n\n'
        seen 'Press Enter to start' 4; hex-tourney withdraw t.db Mo; seen Champion 1)sh");
    EXPECT_THAT(essence_of(league.games()), ElementsAre("Ezo Mo b2 a1 Mo")) << ran.out;
}

TEST(Operator, StartsEachGameAndConfirmsEachMoveAtATerminal) {
    const League league(R"("board": 3, "swap": false, "openings": "none", "time": 2)",
                        {R"({"name": "Ezo", "human": true})", R"({"name": "Mo", "human": true})"});
    // The operator takes longer between the games than a clock has.
    const Ran ran =
        run_at_terminal(league, R"sh(seen 'Press Enter to start' 1; printf '\nc3\nb2\n\nresign\n\n'
        seen 'Press Enter to start' 2; sleep 2.5; printf '\na1\nundo\nresign\n\n'
        seen Champion 1)sh");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(essence_of(league.games()), ElementsAre("Ezo Mo b2 Ezo", "Mo Ezo  Ezo"));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::resignation)));
    EXPECT_THAT(ran.out, AllOf(HasSubstr("Game 2: Mo (Black) - Ezo (White), on 3x3"),
                               HasSubstr("Game 1, move 2, Mo as White")));
}

} // namespace hexarena::test
