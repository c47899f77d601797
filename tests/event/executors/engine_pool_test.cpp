#include <algorithm>

#include "lib/base/process/program_file.hpp"
#include "lib/event/executors/game_runner.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {

class KeptEngines : public testing::Test {
protected:
    /// A fake engine that adds a line to the file `starts` whenever it starts.
    Entrant entry(const std::string& name) const {
        return {.engine = {.name = name,
                           .launch = {.arguments = {test::binary_dir() / "tests/bin/fake-engine",
                                                    "mark=starts"},
                                      .folder = box.path()}}};
    }

    GameOutcome play(const Entrant& first, const Entrant& second) {
        const GameJob job{.terms = {.rules = {.size = {3, 3}}}, .entrants = {{first, second}}};
        return runner.play(job, pool.lend(seats_of(job), 0).value());
    }

    /// Plays a game, and returns how many processes were started for it.
    long starts_for(const Entrant& first, const Entrant& second) {
        const GameOutcome outcome = play(first, second);
        EXPECT_EQ(outcome.void_cause, "");
        EXPECT_FALSE(outcome.culprit) << outcome.transcript;
        const long before = starts;
        starts = std::ranges::count(box.read("starts"), '\n');
        return starts - before;
    }

    test::Sandbox box;
    Cancellation cancellation;
    EnginePool pool{PoolLimits()};
    GameRunner runner{cancellation};
    long starts = 0;
};

TEST_F(KeptEngines, TheSameEntryIsUsedAgainInEitherSeat) {
    EXPECT_EQ(starts_for(entry("a"), entry("b")), 2);
    EXPECT_EQ(starts_for(entry("b"), entry("a")), 0);
}

TEST_F(KeptEngines, TheSameNameWithAnotherSettingGetsANewProcess) {
    Entrant changed = entry("a");
    EXPECT_EQ(starts_for(changed, entry("b")), 2);
    changed.engine.launch.arguments.emplace_back("seed=2");
    EXPECT_EQ(starts_for(changed, entry("b")), 1);
    changed.engine.setup = {"time_settings 1 0 0"};
    EXPECT_EQ(starts_for(changed, entry("b")), 1);
    changed.restart = true;
    EXPECT_EQ(starts_for(changed, entry("b")), 1);
}

TEST_F(KeptEngines, AReplacedProgramGetsANewProcessAndItsOldHashIsRefused) {
    const std::filesystem::path script = box / "engine.sh";
    const auto enter_version = [&](int version) {
        box.write("engine.sh", "#!/bin/sh\nexec " +
                                   test::shell_word(test::binary_dir() / "tests/bin/fake-engine") +
                                   " mark=starts seed=" + std::to_string(version) + '\n');
        permissions(script, std::filesystem::perms::owner_all);
        last_write_time(script, last_write_time(script) + std::chrono::hours(version));
        Entrant entrant = entry("a");
        entrant.engine.launch.arguments = {script};
        entrant.sha256 = sha256_of(std::vector{script});
        return entrant;
    };
    const Entrant old_version = enter_version(1);
    EXPECT_EQ(starts_for(old_version, entry("b")), 2);
    EXPECT_EQ(starts_for(enter_version(2), entry("b")), 1);
    EXPECT_THAT(play(old_version, entry("b")).void_cause,
                HasSubstr("is not the program that was entered"));
}

TEST_F(KeptEngines, TheSameEntryInBothSeatsGetsTwoProcesses) {
    EXPECT_EQ(starts_for(entry("a"), entry("a")), 2);
    EXPECT_EQ(starts_for(entry("a"), entry("a")), 0);
}

TEST_F(KeptEngines, TwoEntriesOfOneNameCanPlayEachOther) {
    Entrant other = entry("a");
    other.engine.launch.arguments.emplace_back("seed=2");
    EXPECT_EQ(starts_for(entry("a"), other), 2);
    EXPECT_EQ(starts_for(other, entry("a")), 0);
}

TEST_F(KeptEngines, TheLeastRecentlyUsedIsStoppedWhenThePoolIsFull) {
    for (std::size_t rival = 1; rival <= pool.limits().largest_size; ++rival) {
        starts_for(entry("a"), entry(std::to_string(rival)));
    }
    EXPECT_EQ(starts_for(entry("a"), entry("2")), 0);
    EXPECT_EQ(starts_for(entry("a"), entry("1")), 1);
}

TEST_F(KeptEngines, AGameWaitsForAnEngineAtItsLimitButOneAgainstItselfGetsTwo) {
    Entrant limited = entry("a");
    limited.most_instances = 1;
    const Entrant rival = entry("b");
    {
        const auto playing = pool.lend({{&limited, &rival}}, 0);
        ASSERT_TRUE(playing);
        EXPECT_FALSE(pool.lend({{&rival, &limited}}, 1));
        EXPECT_FALSE(pool.lend({{&limited, &limited}}, 1));
        EXPECT_TRUE(pool.lend({{&rival, &rival}}, 1));
    }
    EXPECT_EQ(starts_for(limited, limited), 2);
    EXPECT_EQ(starts_for(limited, rival), 1);
}

TEST_F(KeptEngines, AProcessServesOnlyTheSlotsThatGiveItItsNumber) {
    EnginePool shared({.slots = 4});
    GameJob job{.terms = {.rules = {.size = {3, 3}}}, .entrants = {{entry("a"), entry("b")}}};
    job.entrants[Seat::first].engine.launch.arguments.emplace_back("mark=own{slot}");
    job.entrants[Seat::second].engine.launch.arguments.emplace_back("mark=gpu{slot%2}");
    for (const int slot : {0, 1, 2, 3, 2, 1}) {
        EXPECT_TRUE(runner.play(job, shared.lend(seats_of(job), slot).value()).played);
    }
    for (const char* marks : {"own0", "own1", "own2", "own3", "gpu0", "gpu1"}) {
        EXPECT_EQ(test::count_of(box.read(marks), "\n"), 1) << marks;
    }
}

TEST(Slot, IsFilledInWhereverValuesAreAndOtherBracesStay) {
    const EngineSpec spec = with_slot(
        {.launch = {.arguments = {"a", "{slot}{slot}", "{slot%4}", "{slots} {slot%0} {slot"},
                    .environment = {{"GPU", "cuda:{slot%2}"}}},
         .setup = {"device {slot}"}},
        7);
    EXPECT_THAT(spec.launch.arguments, ElementsAre("a", "77", "3", "{slots} {slot%0} {slot"));
    EXPECT_THAT(spec.launch.environment, ElementsAre(Pair("GPU", "cuda:1")));
    EXPECT_THAT(spec.setup, ElementsAre("device 7"));
}

} // namespace hexarena
