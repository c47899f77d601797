// Testing a patch, snapshots, ladders and tuning, as an engine's author uses them.

#include "tests/support/json_output.hpp"
#include "tests/support/league.hpp"

namespace hexarena::test {
namespace {

/// The lower its value is below 0.7, the more often it resigns.
std::string engine_script(const std::string& value, const std::string& options = "") {
    return "#!/bin/sh\nexec fake-engine seed=$1 value=" + value + ' ' + options + '\n';
}

TEST(PatchTest, ExitsWithTheVerdictAndKeepsEachBuildApart) {
    const Sandbox box;
    box.write("old", engine_script("0.4"));
    box.write("new", engine_script("0.7"));
    const std::string test =
        "chmod +x old new; hex-tourney run --engine 'new=./new {seed}' --engine "
        "'old=./old {seed}' --board 5 --sprt 0,50 --exit-verdict --quiet";
    const Ran better = box.run(test);
    EXPECT_EQ(better.status, 0);
    EXPECT_THAT(better.err, HasSubstr("Expect about 260 games if new leads old by 0 Elo"));
    EXPECT_THAT(better.out,
                ContainsRegex("SPRT: H1 accepted.* pairs.*\nLead: \\+[0-9.]+ ± [0-9.]+ Elo.*\n"
                              "Faults: none.\nRepeats: .*\nConditions: 5x5, swap, no clock.*\n"
                              "new: ./new .*SHA-256.*\nold: "));
    EXPECT_THAT(box.run(test).err, Not(HasSubstr(": 0 games stored")));

    box.write("new", engine_script("0"));
    EXPECT_EQ(box.run(test + " --games 4").status, 4);
    EXPECT_EQ(box.run(test).status, 3);
    EXPECT_EQ(box.run("ls sprt-*.db | wc -l").out, "2\n");
    EXPECT_EQ(box.run("hex-tourney run --engine ./new --engine ./old --exit-verdict").status, 2);
}

TEST(PatchTest, OneFileTestsManyBuildsFromAnyFolder) {
    const League league(R"("format": "sprt", "sprt": {"elo1": 100}, "board": 5)",
                        {entry("new", "./missing"), fake("old", "value=0.4")});
    league.write("good/engine", engine_script("0.7"));
    league.write("bad/engine", engine_script("0"));
    const std::string test = "; chmod +x engine; hex-tourney run ../t.json --engine 'new=./engine "
                             "{seed}' --exit-verdict";
    EXPECT_EQ(league.run("cd good" + test).status, 0);
    EXPECT_EQ(league.run("cd bad" + test).status, 3);
}

TEST(Snapshot, LetsAnAuthorRebuildDuringARunAndBeforeResumingIt) {
    const League league(R"("board": 3, "games": 40, "restart": true, "snapshot": true)",
                        {entry("a", "./engine {seed} net", R"("files": ["net"])"), fake("b")});
    league.write("engine", "#!/bin/sh\nexec fake-engine seed=$1 sleep=0.005 $(cat $2)\n");
    league.write("net", "");
    league.must_run("chmod +x engine");
    league.play_while("await 'grep -q \"Game 2:\" progress'\n"
                      "echo fault=crash >net; echo 'exit 1' >engine\n"
                      "await 'grep -q \"Game 12:\" progress'; kill -9 $manager; wait");
    const Ran resumed = league.play();
    EXPECT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_THAT(resumed.err, HasSubstr("go on with the snapshot"));
    EXPECT_EQ(league.run("hex-tourney faults t.db").out, "No faults.\n");
    EXPECT_FALSE(exists(league / "t.db-snapshots"));
    // A finished test does not vouch for the new build.
    EXPECT_THAT(league.play().err, HasSubstr("binary (SHA-256)"));
}

TEST(Snapshot, IsNotLeftBehindByARefusedRun) {
    const League league(R"("snapshot": true)", {fake("a", "fault=stillborn"), fake("b")});
    EXPECT_EQ(league.play().status, 2);
    EXPECT_EQ(league.run("ls").out, "t.json\n");
}

TEST(IdentityFiles, AreNoticedWhenTheyChangeOrAreMissing) {
    const League league(R"("board": 3)", {fake("a", "", R"("files": ["nets"])"), fake("b")});
    EXPECT_THAT(league.play().err, HasSubstr("nets, which is not a file or a folder"));
    league.write("nets/deep/weights", "1");
    EXPECT_EQ(league.play().status, 0);
    league.write("nets/__pycache__/x.pyc", "1");
    EXPECT_EQ(league.play("--games 4").status, 0);
    league.write("nets/deep/weights", "2");
    EXPECT_THAT(league.play("--games 6").err, HasSubstr(R"(engine "a": binary (SHA-256))"));
    EXPECT_THAT(league.run("hex-tourney run t.json --db nets/t.db").err,
                HasSubstr("is written to"));
}

TEST(Checkpoints, OnlyANewOneIsPlacedAndAChangedOneIsRefused) {
    const League league(
        R"("format": "ladder", "board": 3, "games": 10)",
        {R"({"for_each": "nets/*.pt", "command": "fake-engine seed={seed} net={path}"})"});
    league.must_run("mkdir nets; touch nets/{1,2,9}.pt");
    EXPECT_EQ(league.play().status, 0);
    league.write("nets/10.pt", "");
    EXPECT_THAT(league.play().err, HasSubstr("20 games stored in t.db, 10 to play"));
    EXPECT_EQ(league.run("hex-record convert t.db --player 10 --to moves | wc -l").out, "10\n");
    league.write("nets/9.pt", "retrained");
    EXPECT_EQ(league.play().status, 2);
}

std::string tuning_settings(int games,
                            const std::string& range = R"("min": 0, "max": 1, "start": 0.1)") {
    return R"("format": "tune", "board": 4, "concurrency": 2, "tune": {"games": )" +
           std::to_string(games) + R"(, "parameters": [{"name": "c", )" + range + "}]}";
}

TEST(Tune, SendsValuesToRunningProcessesAndRatesOnlyTheFinalMatch) {
    const League league(tuning_settings(1000),
                        {fake("a", "mark=marks log=log",
                              R"("setup": ["time_settings 0 0 0", "param_value {c}"])")});
    const Ran ran = league.play("--quiet");
    ASSERT_EQ(ran.status, 0) << ran.err;
    const json status = json_from(league, "hex-tourney status t.db");
    EXPECT_NEAR(status["tune"]["best"]["c"], 0.7, 0.1);
    EXPECT_GT(status["tune"]["gain"]["elo"], 100);
    EXPECT_EQ(status["games"], 1200);
    EXPECT_THAT(ran.out, HasSubstr("setup: time_settings 0 0 0; param_value " +
                                   status["tune"]["best"]["c"].dump()));
    // Each of the four players is tried once, and then started once for each concurrent game.
    EXPECT_LE(std::stoi(league.run("wc -l <marks").out), 12);
    EXPECT_LE(std::stoi(league.run("grep -c 'time_settings 0 0 0' log").out), 12);
    for (const char* source :
         {"hex-rate table t.db", "hex-record convert t.db --to sgf | hex-rate table -"}) {
        const json ratings = json_from(league, source);
        EXPECT_EQ(ratings["games"], 200);
        EXPECT_EQ(ratings["players"][0]["name"], "a (tuned)");
    }
}

TEST(Tune, SurvivesKillsAndCanBeExtended) {
    const League league(tuning_settings(200), {fake("a", "value={c} sleep=0.002")});
    for (const char* game : {"30", "110", "205"}) {
        league.play_while(std::string("await 'grep -q \"Game ") + game +
                          ":\" progress'; kill -9 $manager; wait");
    }
    ASSERT_EQ(league.play().status, 0);
    EXPECT_EQ(league.games().size(), 240U);
    ASSERT_EQ(league.play("--games 300").status, 0);
    const json status = json_from(league, "hex-tourney status t.db");
    EXPECT_EQ(status["games"], 300 + 40 + 60);
    EXPECT_EQ(status["ratings"]["games"], 60);
    EXPECT_GT(status["tune"]["best"]["c"], 0.4);

    league.configure(tuning_settings(320, R"("min": 0, "max": 2, "start": 0.1)"),
                     {fake("a", "value={c} sleep=0.002")});
    EXPECT_EQ(league.play().status, 2);
    EXPECT_EQ(league.play("--accept-changes").status, 0);
    league.configure(tuning_settings(320, R"("min": 0, "max": 2, "integer": true)"),
                     {fake("a", "value={c} sleep=0.002")});
    EXPECT_THAT(league.play("--accept-changes").err, HasSubstr("are fixed once it has begun"));
}

TEST(Tune, PlaysFixedOpponentsInTheSameOpeningsAndWarnsOfTheEnd) {
    const League league(
        tuning_settings(600, R"("min": -0.3, "max": 0.7, "start": 0.5)"),
        {fake("a", "", R"("environment": {"FAKE_VALUE": "{c}"})"), fake("b", "value=0.5")});
    const Ran ran = league.play("--quiet");
    EXPECT_THAT(ran.out, HasSubstr("c sits at the upper end of its range"));
    EXPECT_THAT(ran.out, HasSubstr("Best values after 600 games: c=0."));
    std::map<std::string, std::vector<std::string>> openings;
    for (const GameRecord& game : league.games()) {
        if (game.players[Seat::second] == "b") {
            openings[game.players[Seat::first]].push_back(
                to_string(std::span(game.moves).first(game.opening_length)));
        }
    }
    EXPECT_EQ(openings["a+"].size(), 150U);
    EXPECT_EQ(openings["a+"], openings["a-"]);
}

TEST(Tune, NamesTheValuesWithWhichAnEngineFails) {
    const League league(tuning_settings(2, R"("min": 0, "max": 9, "start": 1)"),
                        {fake("a", "", R"("setup": ["param_value {c}"])")});
    const Ran refused = league.play();
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, ContainsRegex("with c=9, it .*out of range"));
    EXPECT_FALSE(exists(league / "t.db"));
    league.configure(tuning_settings(2), {fake("a", "fault=exit value={c}")});
    league.play();
    EXPECT_THAT(league.run("hex-tourney faults t.db").out,
                ContainsRegex("a \\(start\\) .* status 3 .*, with c=0.1\n"));
}

} // namespace
} // namespace hexarena::test
