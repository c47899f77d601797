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

    static GameJob job(const Entrant& first, const Entrant& second) {
        return {.terms = {.rules = {.size = {3, 3}}}, .entrants = {{first, second}}};
    }

    /// Plays a game, and returns how many processes were started for it.
    long starts_for(const Entrant& first, const Entrant& second) {
        const GameOutcome outcome = runner.play(job(first, second));
        EXPECT_EQ(outcome.void_cause, "");
        EXPECT_FALSE(outcome.culprit) << outcome.transcript;
        const long before = starts;
        starts = std::ranges::count(box.read("starts"), '\n');
        return starts - before;
    }

    test::Sandbox box;
    Cancellation cancellation;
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
    EXPECT_THAT(runner.play(job(old_version, entry("b"))).void_cause,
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

TEST_F(KeptEngines, TheLeastRecentlyUsedIsStoppedWhenTheCacheIsFull) {
    for (std::size_t rival = 1; rival <= EngineCache::capacity; ++rival) {
        starts_for(entry("a"), entry(std::to_string(rival)));
    }
    EXPECT_EQ(starts_for(entry("a"), entry("2")), 0);
    EXPECT_EQ(starts_for(entry("a"), entry("1")), 1);
}

} // namespace hexarena
