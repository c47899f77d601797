// How many processes a run starts and keeps, and the slots that they are given.

#include <map>
#include <set>
#include <sstream>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

/// A tournament of engines that note each start, and that fail to load beyond $ROOM processes.
class Checkpoints : public League {
public:
    struct Start {
        std::string name;
        int own_processes = 0; ///< Those of this engine that were running, with the new one.
        int all_processes = 0;
    };

    Checkpoints(const std::string& settings, int count, const std::string& options = "") {
        write("net", R"sh(#!/bin/sh
            name=$1; shift; echo $$ >>pids.$name
            alive() { n=0; for f; do while read -r p; do [ -e /proc/$p/exe ] && n=$((n + 1)); done <$f; done; }
            alive pids.$name; own=$n; alive pids.*
            echo $name $own $n >>starts
            [ $n -le ${ROOM:-99} ] || { echo 'CUDA out of memory' >&2; exit 1; }
            exec fake-engine "$@")sh");
        permissions(path() / "net", std::filesystem::perms::owner_all);
        std::vector<std::string> engines;
        engines.reserve(count);
        for (int number = 0; number < count; ++number) {
            engines.push_back(entry(fmt::format("c{}", number),
                                    fmt::format("./net c{} seed={{seed}} {}", number, options)));
        }
        configure(R"("board": 4, )" + settings, engines);
    }

    /// Plays all games, which must end without a fault, and returns the starts.
    std::vector<Start> starts() const {
        EXPECT_THAT(play(), ExitsWith(0));
        EXPECT_THAT(games(), Each(EndsBy(Reason::connection)));
        std::vector<Start> all;
        std::istringstream lines(read("starts"));
        for (Start start; lines >> start.name >> start.own_processes >> start.all_processes;) {
            all.push_back(start);
        }
        return all;
    }
};

auto runs_at_most(int Checkpoints::Start::* count, int most) {
    return Each(testing::Field(count, testing::Le(most)));
}

constexpr const char* ladder_settings = R"("format": "ladder", "games": 20)";

TEST(Processes, ALadderLoadsEachCheckpointOnceWithItsTrial) {
    EXPECT_THAT(Checkpoints(ladder_settings, 16).starts(), SizeIs(16));
}

TEST(Processes, ConcurrentGamesShareTheLoadedCheckpoints) {
    const Checkpoints ladder(fmt::format(R"({}, "concurrency": 3)", ladder_settings), 16);
    EXPECT_THAT(ladder.starts(), SizeIs(testing::Le(32)));
    EXPECT_EQ(ladder.games().size(), 300U);
}

TEST(Processes, APythonFunctionIsLoadedOnceToo) {
    const League league(R"("board": 3, "format": "ladder", "games": 2)",
                        {R"({"sweep": {"n": [1, 2, 3, 4, 5, 6, 7, 8, 9]}, "protocol": "python",
                             "command": "net.py {n}"})"});
    league.write("net.py", "print(file=open('starts', 'a'))\n"
                           "def choose_move(position):\n    return position.empty_cells[0]\n");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
    EXPECT_EQ(league.read("starts").size(), 9U);
}

TEST(Processes, MaxEnginesBoundsThemAllAndCostsFewLoads) {
    const Checkpoints ladder(fmt::format(R"({}, "max_engines": 6)", ladder_settings), 16);
    EXPECT_THAT(ladder.starts(), AllOf(runs_at_most(&Checkpoints::Start::all_processes, 6),
                                       SizeIs(testing::Le(16 + 5 * 14))));
    const Checkpoints crowded(R"("max_engines": 3, "concurrency": 3, "games": 4)", 4);
    EXPECT_THAT(crowded.starts(), runs_at_most(&Checkpoints::Start::all_processes, 3));
}

TEST(Processes, FewerAreKeptWhenTheyDoNotAllFit) {
    const Checkpoints ladder(
        R"("format": "ladder", "games": 4, "defaults": {"environment": {"ROOM": "5"}})", 12);
    // Two engines are tried at a time, so both may find that out.
    const auto has_failed = [](const Checkpoints::Start& start) { return start.all_processes > 5; };
    EXPECT_THAT(std::ranges::count_if(ladder.starts(), has_failed), AnyOf(1, 2));
    EXPECT_EQ(status_of(ladder)["void_attempts"], 0);
}

TEST(Processes, RunningOutOfMemoryBesideIdleEnginesLosesNoGameButIsNoLastingExcuse) {
    const auto play_with = [](const std::string& condition) {
        const League league(R"("board": 3, "openings": "none")",
                            {fake("a"), fake("b"),
                             R"({"name": "net", "protocol": "python", "command": "net.py"})"});
        league.write("net.py", fmt::format(R"(import os
def choose_move(position):
    if {}:
        open('failed', 'w')
        raise RuntimeError('CUDA out of memory')
    return position.empty_cells[0]
)",
                                           condition));
        league.must_run(League::command);
        return std::pair(status_of(league)["void_attempts"].get<int>(),
                         std::ranges::count_if(league.games(), [](const GameRecord& game) {
                             return game.result->reason == Reason::crash;
                         }));
    };
    EXPECT_THAT(play_with("not os.path.exists('failed')"), Pair(1, 0));
    EXPECT_THAT(play_with("True"), Pair(1, 4));
}

TEST(Processes, MaxInstancesMakesGamesWait) {
    const Checkpoints league(R"("max_instances": 1, "concurrency": 4, "games": 8, "time": 5)", 3,
                             "sleep=0.002");
    EXPECT_THAT(league.starts(), runs_at_most(&Checkpoints::Start::own_processes, 1));
    EXPECT_EQ(league.games().size(), 24U);
}

TEST(Processes, MaxInstancesAlsoCountsProcessesOfOtherSlotsAndThoseThatRestart) {
    for (const char* more : {"", R"(, "restart": true)"}) {
        const Checkpoints league(
            fmt::format(R"("max_instances": 2, "concurrency": 4, "games": 6{})", more), 3,
            "log=slot{slot}");
        EXPECT_THAT(league.starts(), runs_at_most(&Checkpoints::Start::own_processes, 2));
    }
}

TEST(Processes, TheRolesOfATuningShareALimitAndStillPlayEachOther) {
    const Checkpoints tuning(R"("format": "tune", "games": 4, "concurrency": 3, "max_instances": 1,
        "tune": {"games": 12, "parameters": [{"name": "x", "min": 0.69, "max": 0.71}]})",
                             1, "unused={x}");
    EXPECT_THAT(tuning.starts(), runs_at_most(&Checkpoints::Start::own_processes, 2));
    EXPECT_EQ(tuning.games().size(), 16U);
}

TEST(Processes, NoTwoRunningGamesShareASlotAndItIsNoPartOfIdentity) {
    const Checkpoints league(R"("concurrency": 3, "games": 8, "openings": "none", "swap": false)",
                             3, "sleep=0.002 log=slot{slot}");
    league.starts();
    std::size_t moves = 0;
    for (const char* slot : {"slot0", "slot1", "slot2"}) {
        // Both engines of a game write to their slot's log, so there the colours must alternate.
        char last = 'w';
        const std::string log = league.read(slot);
        for (const std::string_view line : split(log, '\n')) {
            last = line.ends_with("clear_board") ? 'w' : last;
            if (line.find("genmove") != line.npos) {
                ASSERT_NE(std::exchange(last, line.back()), line.back()) << log;
                ++moves;
            }
        }
    }
    for (const GameRecord& game : league.games()) {
        moves -= game.moves.size();
    }
    EXPECT_EQ(moves, 0U);
    EXPECT_THAT(league.play("--concurrency 1 --games 10"), ExitsWith(0));
    EXPECT_THAT(events_of(league), IsEmpty());
}

} // namespace
} // namespace hexarena::test
