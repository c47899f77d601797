#include "lib/event/config/config_file.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

class CourseEntries : public testing::Test {
protected:
    TournamentConfig read(const std::string& entries, const std::string& keys = "") const {
        return parse_entrants('{' + keys + R"("engines": [)" + entries + "]}", box / "t.json");
    }

    std::vector<std::string> names(const std::string& entries) const {
        std::vector<std::string> all;
        for (const PlayerConfig& player : read(entries).players) {
            all.push_back(player.entrant.engine.name);
        }
        return all;
    }

    void make(std::initializer_list<const char*> files) const {
        for (const char* file : files) {
            box.write(file, "");
        }
    }

    Sandbox box;
};

TEST_F(CourseEntries, MatchesWithOneStemAreNamedAfterWhatDiffers) {
    make({"s/a/engine.py", "s/b/x/y/engine.py", "s/c/v1/engine.py", "s/c/v2/engine.py",
          "s/a/.venv/engine.py", "f/v1.2/e.py", "f/v1.3/e.py", "n/v1.2", "n/v1.3", "n/w.pt"});
    const auto of = [&](const std::string& pattern) {
        return names(R"({"for_each": ")" + pattern + R"(", "command": "python3 {path}"})");
    };
    EXPECT_THAT(of("s/**/engine.py"), ElementsAre("a", "b", "c/v1", "c/v2"));
    EXPECT_THAT(of("f/*"), ElementsAre("v1.2", "v1.3"));
    EXPECT_THAT(of("./f/*/e.py"), ElementsAre("v1.2", "v1.3"));
    EXPECT_THAT(of("n/*"), ElementsAre("v1.2", "v1.3", "w"));
    EXPECT_EQ(read(R"({"for_each": "s/**/engine.py", "command": "python3 {path}"})")
                  .players[1]
                  .submission,
              canonical(box / "s/b"));
}

TEST_F(CourseEntries, AnEntryOverridesOrExcludesAMatch) {
    make({"s/a/x", "s/b/x", "s/c/x", "s/d/x"});
    const std::string all =
        R"({"for_each": "s/*", "folder": "{path}", "command": "./run", "ram_mb": 50})";
    const TournamentConfig config = read(
        R"({"exclude": "a"}, )" + all +
        R"(, {"override": "s/c/", "name": "C", "command": "./{stem}.sh"}, {"exclude": ["s/d"]})");
    ASSERT_THAT(config.players, SizeIs(2));
    EXPECT_THAT(config.players[0].entrant.engine.launch.arguments, ElementsAre("./run"));
    const EngineSpec& changed = config.players[1].entrant.engine;
    EXPECT_EQ(changed.name, "C");
    EXPECT_THAT(changed.launch.arguments, ElementsAre("./c.sh"));
    EXPECT_EQ(changed.launch.confinement.ram_megabytes, 50);
    EXPECT_TRUE(changed.launch.confinement.sandbox);
    EXPECT_EQ(read(all + R"(, {"override": "b", "cannot_start": "copied"})").players[1].failure,
              "copied");
    EXPECT_THAT([&] { read(all + R"(, {"exclude": "e"})"); },
                ThrowsMessage<UsageError>(HasSubstr(R"(is "e", which is no match)")));
}

TEST_F(CourseEntries, ASubmissionIsConfinedAndWorksInItsFolder) {
    make({"s/a/engine.py"});
    const TournamentConfig config = read(
        R"({"submission": "s/a", "command": "./run"}, {"submission": "s/b", "command": "./run"})");
    const Launch& launch = config.players[0].entrant.engine.launch;
    EXPECT_TRUE(launch.confinement.sandbox && launch.confinement.pause);
    EXPECT_TRUE(equivalent(launch.folder, box / "s/a"));
    EXPECT_EQ(config.players[1].failure, R"("s/b" is not a folder)");
    EXPECT_EQ(config.failure_policy(), OnFailure::forfeit);
}

TEST_F(CourseEntries, RefusesWhatWouldGiveWrongMarks) {
    const std::string marking = R"("format": "marking", )";
    const std::string student = R"(, {"name": "s", "command": "x"})";
    for (const auto& [keys, entry, message] : std::vector<std::array<std::string, 3>>{
             {"", R"({"rung": 0, "reference": true})", R"(needs "format": "marking")"},
             {marking, R"({"rung": 0})", R"(at least one entry with "reference": true)"},
             {marking, R"({"rung": 0, "weight": 2})", R"(only to an entry with "reference": true)"},
             {marking, R"({"rung": 0, "reference": true, "weight": 0})", "above 0"},
             {marking, R"({"rung": 0, "reference": true, "threshold": 75})", R"(as 0.75 or "75%")"},
             {marking + R"("spread_openings": true, )", R"({"rung": 0, "reference": true})",
              "unequal"},
             {"", R"({"name": "a", "command": "x", "cannot_start": "y"})", "remove one of the two"},
             {"", R"({"submission": ".", "command": "x"})", "the tournament's own folder"}}) {
        const std::string text = fmt::format(R"({{{}"engines": [{}{}]}})", keys, entry, student);
        EXPECT_THAT([&] { parse_config(text, box / "t.json"); },
                    ThrowsMessage<UsageError>(HasSubstr(message)));
    }
}

} // namespace
} // namespace hexarena::test
