#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

/// An engine that is asked for no move while the file `NAME.held` exists. It notes in `NAME.waits`
/// that a question has come.
std::string held(const League& league, const std::string& name) {
    league.write(name + ".held", "");
    league.write("held.sh", R"(while read -r line; do
        while [ "${line% *}" = genmove ] && [ -e "$1.held" ]; do
            touch "$1.waits"; sleep 0.02
        done
        echo "$line"
    done | fake-engine)");
    return entry(name, "sh held.sh " + name);
}

/// Plays `a`, `b` and `slow`, and runs `script` once only the games of `slow` are left.
Ran while_waiting_for_slow(const League& league, const std::string& script) {
    league.configure(R"("board": 4, "concurrency": 6, "openings": "none", "report": "live.html")",
                     {fake("a"), fake("b"), held(league, "slow")});
    return league.play_while("await '[[ $(grep -c ^Game progress) == 2 ]]'\n" + script +
                             "\nrm slow.held; wait $manager");
}

std::string number_of_a_against_b() {
    return "$(sed -n 's/^Game \\([0-9]*\\): a - b.*/\\1/p' progress | head -1)";
}

} // namespace

TEST(DuringARun, ARulingCountsAtOnceAndInTheRunsOwnResults) {
    const League league;
    const Ran ran = while_waiting_for_slow(
        league, "hex-tourney overrule t.db " + number_of_a_against_b() +
                    " --winner none --reason 'a cat'; await 'grep -q \"a cat\" live.html'");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.err, HasSubstr("a cat"));
    EXPECT_THAT(league.read("progress"), HasSubstr("a cat"));
    EXPECT_THAT(league.read("results"), HasSubstr("1 game without a result"));
    EXPECT_EQ(status_of(league)["ratings"]["games"], 5);
    EXPECT_EQ(league.run("ls -d t.db*").out, "t.db\n");
}

TEST(DuringARun, AGameIsReplayedInTheSameRun) {
    const League league;
    const Ran ran = while_waiting_for_slow(
        league, "hex-tourney replay t.db " + number_of_a_against_b() +
                    " --reason noise; await '[[ $(grep -c \": a - b: \" progress) == 2 ]]'");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(league.games().size(), 6U);
    EXPECT_THAT(events_of(league), HasSubstr("noise"));
}

TEST(DuringARun, AWithdrawalEndsTheEnginesRunningGames) {
    const League league;
    const Ran ran =
        while_waiting_for_slow(league, "hex-tourney withdraw t.db slow --forfeit; wait $manager");
    EXPECT_THAT(league.read("results"), HasSubstr("withdrawn")) << ran.err;
    EXPECT_EQ(league.games().size(), 2U);
    EXPECT_EQ(column_of(status_of(league), "points")["slow"], 0);
    EXPECT_EQ(status_of(league)["state"], "finished");
    EXPECT_THAT(status_of(league)["playing"], IsEmpty());
}

TEST(DuringARun, AWithdrawalCanBeUndone) {
    const League league;
    const Ran ran = while_waiting_for_slow(
        league, "hex-tourney withdraw t.db b && hex-tourney withdraw t.db b --undo || exit 9");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(league.games(), AllOf(SizeIs(6), Each(EndsBy(Reason::connection))));
}

TEST(DuringARun, AnEnteredGameTakesThePlaceOfOneThatIsRunning) {
    const League league;
    league.write("hall.sgf", "(;GM[11]SZ[4]PB[slow]PW[a];B[b2];W[resign])");
    ASSERT_THAT(while_waiting_for_slow(league, "hex-tourney enter t.db hall.sgf || exit 9"),
                ExitsWith(0));
    EXPECT_THAT(essence_of(league.games()), AllOf(SizeIs(6), Contains("slow a b2 slow"),
                                                  Contains(StartsWith("slow a ")).Times(1)));
}

TEST(DuringARun, AMistakenCommandIsRefusedAsItIsWithoutARun) {
    const League league;
    league.write("mistakes.sh", R"(exec 2>&1
        hex-tourney withdraw t.db nobody; echo $?
        hex-tourney withdraw t.db a --undo; echo $?
        hex-tourney overrule t.db 99 --winner a --reason x; echo $?
        echo '(;GM[11]SZ[9]PB[slow]PW[a];B[b2];W[resign])' >big.sgf
        hex-tourney enter t.db big.sgf; echo $?)");
    const Ran ran = while_waiting_for_slow(league, "sh mistakes.sh");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.out, AllOf(HasSubstr("nobody"), Not(HasSubstr("\n0\n"))));
    EXPECT_EQ(ran.out, league.run("sh mistakes.sh").out);
    EXPECT_EQ(events_of(league), "");
}

TEST(DuringARun, AChangedFilesNewEnginesAreTakenIn) {
    const League league;
    const Ran ran = while_waiting_for_slow(league, R"(
        sed -i 's/"engines": \[/&{"name": "new", "command": "fake-engine"},/' t.json
        hex-tourney reload t.db; await 'grep -q ": new - " progress'; hex-tourney reload t.db)");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.err, EndsWith("Took in the changed file: new takes part.\n"
                                  "The file has no new engines or games.\n"));
    EXPECT_THAT(league.games(), AllOf(SizeIs(12), Each(EndsBy(Reason::connection))));
    EXPECT_THAT(league.play(), ExitsWith(0));
}

TEST(DuringARun, AFileThatIsBrokenOrChangesTheConditionsIsNotTakenIn) {
    const League league;
    const Ran ran = while_waiting_for_slow(league, R"(cp t.json good.json
        for edit in 's/"board": 4/"board": 5/' 's/sh held.sh/sh -e held.sh/' 's/"board"/"bored"/'; do
            sed "$edit" good.json >t.json; hex-tourney reload t.db; echo $?
        done)");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(ran.out, "2\n2\n2\n");
    EXPECT_THAT(ran.err, AllOf(HasSubstr("board: was 4x4, is 5x5"),
                               HasSubstr("engine \"slow\": command"), HasSubstr("t.json:1:")));
    EXPECT_EQ(league.games().size(), 6U);
}

TEST(DuringARun, APauseStopsTheClocksAndTheGameThenGoesOn) {
    const League league(R"("board": 13, "games": 1, "time": 600)",
                        {fake("a", "dawdle=0.2 log=asked"), fake("b", "dawdle=0.2 log=asked")});
    const Ran ran = league.play_while(R"sh(await 'saved_moves 3'; hex-tourney pause t.db
        await 'status >one; wc -l <asked >>one; sleep 1; status >two; wc -l <asked >>two; cmp -s one two'
        touch hurry; hex-tourney resume t.db; wait $manager)sh");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(league.read("one"), HasSubstr(R"("state":"paused","playing":[{"game":1,)"));
    EXPECT_EQ(events_of(league), "Paused: the clocks are stopped.\nWent on after the pause.\n");
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::connection)));
    EXPECT_THAT(league.games().at(0).seconds, Each(testing::Lt(1)));
}

TEST(DuringARun, APauseCanLetTheRunningGamesFinish) {
    const League league;
    league.configure(R"("board": 3, "games": 4)", {fake("a"), held(league, "slow")});
    const Ran ran = league.play_while(R"(await '[[ -e slow.waits ]]'
        hex-tourney pause t.db --finish-games 2>&1; rm slow.held; await 'grep -q ^Game progress'
        sleep 0.5; grep -c ^Game progress; hex-tourney resume t.db; wait $manager)");
    EXPECT_EQ(ran.out, "Paused: running games finish, and no others start.\n1\n");
    EXPECT_EQ(league.games().size(), 4U);

    for (const std::string command : {"pause", "resume", "reload"}) {
        EXPECT_THAT(league.run("hex-tourney " + command + " t.db").err,
                    HasSubstr("no run is going on t.db"));
    }
}

TEST(WithoutARun, ARulingRewritesTheRunsReport) {
    const League league(R"("board": 3, "report": "live.html")", {fake("a"), fake("b")});
    league.play();
    league.must_run(
        "mkdir other; cd other; hex-tourney overrule ../t.db 1 --winner b --reason fog");
    EXPECT_THAT(league.read("live.html"), HasSubstr("fog"));
}

} // namespace hexarena::test
