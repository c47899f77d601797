#include "lib/event/config/config_file.hpp"
#include "lib/event/executors/slurm/submitter.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

SlurmSettings settings_from(const std::string& keys) {
    return read_slurm_settings(ConfigNode::parse('{' + keys + '}', "t.json"), "/here");
}

BatchSizer sizer_for(const std::string& tournament, const std::string& executor = "") {
    const std::string engines =
        R"("engines": [{"name": "a", "command": "x"}, {"name": "b", "command": "x"}])";
    return {parse_config('{' + tournament + ',' + engines + '}', "t.json"),
            settings_from(executor)};
}

TEST(SlurmSettings, ReadsEachOfSlurmsTimeForms) {
    const std::map<std::string, int> seconds{{"90", 5400},      {"1:30", 90},
                                             {"1:30:05", 5405}, {"2-01", 176400},
                                             {"1-0:30", 88200}, {"1-1:1:1", 90061}};
    for (const auto& [text, expected] : seconds) {
        EXPECT_EQ(parse_slurm_time(text), Seconds(expected)) << text;
    }
    for (const char* text : {"", "1h", "-5", "1-", "1:2:3:4", "1.5", "1-2-3"}) {
        EXPECT_EQ(parse_slurm_time(text), std::nullopt) << text;
    }
}

TEST(SlurmSettings, RefusesWrongValuesByKey) {
    for (const std::string setting :
         {R"("time_limit": 30)", R"("time_limit": "0")", R"("memory": "4 GB")", R"("memory": -1)",
          R"("gpus": "a100")", R"("cpus": 0)", R"("partition": "")", R"("max_tasks": 0)",
          R"("poll": 0)", R"("games_per_batch": 1, "games_at_once": 2)",
          R"("sbatch_args": "--qos=x")", R"("sbatch_args": ["--array=1-2"])",
          R"("sbatch_args": ["-Jname"])", R"("sbatch_args": ["-vMother"])",
          R"("sbatch_args": ["--qos=x", "script.sh"])"}) {
        EXPECT_THAT([&] { settings_from(setting); },
                    ThrowsMessage<UsageError>(HasSubstr(setting.substr(0, setting.find("\":")))));
    }
}

TEST(SlurmSettings, SetsTheUsersExclusionsAsideInEverySpelling) {
    for (const std::string words :
         {R"("--exclude=n1")", R"("--exclude", "n1")", R"("-xn1")", R"("-x", "n1")"}) {
        const SlurmSettings settings =
            settings_from(R"("sbatch_args": [)" + words + R"(, "--exclusive", "-q", "low"])");
        EXPECT_EQ(settings.excluded_nodes, "n1");
        EXPECT_THAT(settings.request, ElementsAre("--cpus-per-task=1", "--exclusive", "-q", "low"));
    }
}

TEST(BatchSizer, AimsAtTenMinutesByTheClock) {
    EXPECT_EQ(sizer_for(R"("time": {"main": 10})").full(), 30);
    EXPECT_EQ(sizer_for(R"("board": 10, "time": {"main": 10, "increment": 0.2})").full(), 20);
    EXPECT_EQ(sizer_for(R"("time": {"main": 3600})").full(), 1);
    EXPECT_EQ(sizer_for(R"("time": {"main": 10}, "format": "sprt")").full(), 8);
    EXPECT_EQ(sizer_for(R"("time": {"main": 10})", R"("time_limit": "4")").full(), 6);
    EXPECT_EQ(sizer_for(R"("time": {"main": 10})", R"("games_at_once": 4)").full(), 120);
}

TEST(BatchSizer, LearnsFromGamesUnlessTheSizeIsGiven) {
    BatchSizer free = sizer_for(R"("time": {"main": 60})");
    BatchSizer fixed = sizer_for(R"("time": {"main": 60})", R"("games_per_batch": 7)");
    for (int game = 0; game < 20; ++game) {
        free.note({.seconds = {4, 6}});
        fixed.note({.seconds = {4, 6}});
    }
    EXPECT_EQ(free.full(), 60);
    EXPECT_EQ(fixed.full(), 7);
}

TEST(BatchSizer, SpreadsAShortRoundButNotTooThinly) {
    const BatchSizer sizer = sizer_for(R"("time": {"main": 5})");
    EXPECT_EQ(sizer.shared(100'000, 100), 60);
    EXPECT_EQ(sizer.shared(1'050, 100), 12);
    EXPECT_EQ(sizer.shared(50, 100), 6);
}

} // namespace
} // namespace hexarena
