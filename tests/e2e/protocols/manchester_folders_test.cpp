// A Manchester group's code names its own files from the course's root, as agents/Group17/...

#include "tests/e2e/protocols/fakes.hpp"
#include "tests/support/needs_bubblewrap.hpp"

namespace hexarena::test {
namespace {

/// Reaches its files in every way that groups do, and fails unless they are its own.
constexpr const char* group_source = R"(
import os, subprocess
from agents.Group17.chain import NAME
from agents.Group17 import chain
from . import chain as same_chain
from src.AgentBase import AgentBase
from src.Move import Move
assert chain is same_chain
assert open(os.path.join("agents", "Group17", "data", "name")).read() == NAME
assert subprocess.check_output(["./agents/Group17/helper"], text=True) == NAME
open("log.txt", "x").close()
class Agent(AgentBase):
    def make_move(self, turn, board, opp_move):
        tile = next(t for row in board.tiles for t in row if t.colour is None)
        return Move(tile.x, tile.y)
)";

void write_group(const League& league, const std::string& folder, const std::string& name) {
    league.write(folder + "/cmd.txt", "agents.Group17.Main Agent\r\n");
    league.write(folder + "/Main.py", group_source);
    league.write(folder + "/chain.py", "NAME = '" + name + "'");
    league.write(folder + "/data/name", name);
    league.write(folder + "/Leftover.py", "from agents.Group999.NaiveAgent import NaiveAgent");
    permissions(league.write(folder + "/helper", "#!/bin/sh\ncat agents/Group17/data/name\n"),
                std::filesystem::perms::owner_all);
}

/// Each entrant plays the first against a random player, and leaves nothing behind.
void expect_clean_games(const League& league, std::vector<std::string> engines, bool sandbox) {
    engines.insert(engines.begin(), level("random"));
    league.configure(fmt::format(R"("board": 4, "format": "gauntlet", "sandbox": {})", sandbox),
                     engines);
    const std::string listing = "find class scratch | sort";
    const std::string before = league.must_run("mkdir scratch; " + listing).out;
    const Ran ran = league.run(std::string("TMPDIR=$PWD/scratch ") + League::command);
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(league.games().size(), 2 * (engines.size() - 1));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)))
        << league.run("hex-tourney faults t.db").out;
    EXPECT_EQ(league.must_run(listing).out, before);
}

std::string group_entry(const std::string& name, const std::string& protocol,
                        const std::string& folder, const std::string& file) {
    return entry(name, fake_python() + ' ' + file,
                 fmt::format(R"("protocol": "{}", "folder": "class/{}")", protocol, folder));
}

/// The parameter is whether the sandbox is used.
class ManchesterFolders : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        if (const auto reason = GetParam() ? reason_to_skip_bubblewrap() : std::nullopt) {
            GTEST_SKIP() << *reason;
        }
    }
};

TEST_P(ManchesterFolders, AClassPlaysFromAFolderOfAnyNameAndDepth) {
    const std::vector<std::array<std::string, 3>> layouts{
        {"ada lovelace", ".", "cmd.txt"},      {"v1.2", ".", "Main.py"},
        {"deep", "a/Group17", "cmd.txt"},      {"deeper", "a/b", "Main.py"},
        {"renamed", "agents/ours", "cmd.txt"}, {"renamed too", "agents/ours", "Main.py"}};
    const League league;
    std::vector<std::string> engines;
    for (const auto& [name, inner, file] : layouts) {
        write_group(league, fmt::format("class/{}/{}", name, inner), name);
        engines.push_back(group_entry(name, "manchester", name, fmt::format("{}/{}", inner, file)));
    }
    expect_clean_games(league, engines, GetParam());
}

TEST_P(ManchesterFolders, AGroupIsNotTakenForAnotherWhoseFolderHasItsName) {
    const League league;
    write_group(league, "class/agents/ada", "ada");
    league.write("class/agents/Group17/Main.py", "raise SystemExit('another group')");
    expect_clean_games(league, {group_entry("ada", "manchester", "agents/ada", "cmd.txt")},
                       GetParam());
}

TEST_P(ManchesterFolders, AMovedGroupKeepsItsOwnFrameworkAndMayHaveItsAgentInASubfolder) {
    const League league;
    write_group(league, "class/ada/work", "ada");
    league.write("class/ada/src/Extra.py", "");
    league.write(
        "class/ada/work/search/Best.py",
        "import src.Extra\nfrom agents.Group17.Main import Agent\nclass Best(Agent): pass");
    expect_clean_games(league, {group_entry("ada", "manchester", "ada", "work/search/Best.py")},
                       GetParam());
}

TEST_P(ManchesterFolders, AProgramIsStartedByTheCommandInItsFile) {
    const League league;
    std::vector<std::string> engines;
    for (const std::string kind : {"tcp", "line"}) {
        const std::filesystem::path fakes = source_dir() / "tests/e2e/protocols/fakes";
        const std::string folder = "class/by " + kind;
        league.write(folder + "/random.py", "raise SystemExit('this is not the standard module')");
        league.write(folder + "/cmd.txt", "\xEF\xBB\xBFpython agents/Group014/code/Agent.py\r\n");
        create_directory(league / folder / "code");
        copy(fakes / ("manchester_" + kind + ".py"), league / folder / "code/Agent.py");
        copy(fakes / "strategy.py", league / folder / "code");
        engines.push_back(group_entry(kind, "manchester-" + kind, "by " + kind, "cmd.txt"));
    }
    expect_clean_games(league, engines, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Sandbox, ManchesterFolders, testing::Bool());

TEST(ManchesterCommandFile, ThatLeadsNowhereIsNamedAsTheCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {"manchester", "agents.Group1.Absent Agent", "has no module agents.Group1.Absent"},
        {"manchester", "python3 ./Agent.py now", "has a cmd.txt that does not read like"},
        {"manchester-tcp", "./agents/Group1/absent", "cannot run the command in cmd.txt"},
        {"manchester-line", "\n", "cmd.txt: it is empty"}};
    for (const auto& [protocol, text, words] : cases) {
        const Sandbox box;
        box.write("ada/cmd.txt", text);
        const Ran ran = box.run("hex-tourney check --protocol " + protocol + " ada/cmd.txt");
        EXPECT_THAT(ran, ExitsWith(1));
        EXPECT_THAT(ran.out, HasSubstr(words));
    }
}

} // namespace
} // namespace hexarena::test
