// No slip at the keyboard costs a user's file.

#include "tests/e2e/hardening/workshop.hpp"

namespace hexarena::test {
namespace {

std::vector<std::string> all_writing_commands() {
    std::vector<std::string> commands = writing_commands;
    commands.insert(commands.end(),
                    {"hex-tourney run t.json --report", "hex-tourney run t.json --log",
                     "hex-analyze losses t.db --player bo -o"});
    for (const char* format : {"hsgf", "jsonl", "csv", "pgn", "moves", "trmph", "hexworld"}) {
        commands.push_back(fmt::format("hex-record convert t.db --to {} -o", format));
    }
    return commands;
}

} // namespace

TEST(Overwriting, AFileOfAnotherKindNeedsForce) {
    const Workshop shop;
    for (const std::string& command : all_writing_commands()) {
        const std::string record = "(;GM[11]SZ[3]PB[a]PW[b];B[b2];W[resign])\n";
        const std::string precious = command.ends_with("--to sgf -o") ? "My thesis\n" : record;
        shop.write("mine", precious);
        const Ran refused = shop.run(command + " mine");
        EXPECT_EQ(refused.status, 2) << command;
        EXPECT_THAT(refused.err, HasSubstr("--force")) << command;
        EXPECT_EQ(shop.read("mine"), precious) << command;
        EXPECT_EQ(shop.run(command + " mine --force").status, 0) << command;
        EXPECT_NE(shop.read("mine"), precious) << command;
    }
}

TEST(Overwriting, TheSameOutputAgainIsAllowed) {
    const Workshop shop;
    for (const std::string& command : all_writing_commands()) {
        const Ran ran = shop.run(fmt::format("rm -f out; {0} out && {0} out", command));
        EXPECT_EQ(ran.status, 0) << command << '\n' << ran.err;
    }
    EXPECT_EQ(shop.run("hex-tourney handouts t.db -o h && hex-tourney handouts t.db -o h").status,
              0);
}

TEST(Overwriting, ALogKeepsWhatTheRunHasPrintedIntoTheSameFile) {
    const Workshop shop;
    shop.must_run("hex-tourney run t.json --games 18 --log /dev/stderr 2>>both");
    EXPECT_THAT(shop.read("both"), AllOf(HasSubstr("2 to play"), HasSubstr("# Game 18")));
}

TEST(Overwriting, NoGamesNeverReplaceSome) {
    const Workshop shop;
    shop.must_run("hex-record convert t.db --to sgf -o archive.sgf");
    const std::string archive = shop.read("archive.sgf");
    const std::string command = "hex-record convert t.db --player nobody --to sgf -o archive.sgf";
    EXPECT_EQ(shop.run(command).status, 2);
    EXPECT_EQ(shop.read("archive.sgf"), archive);
    shop.run(command + " --force");
    EXPECT_EQ(shop.read("archive.sgf"), "");
}

TEST(Overwriting, APatternAfterTheOutputOptionCostsNoRecord) {
    const Workshop shop;
    shop.must_run("hex-record convert t.db --to sgf --split -o games && md5sum games/* >sums");
    for (const char* command : {"hex-rate report", "hex-record render", "hex-analyze review"}) {
        EXPECT_THAT(shop.run(fmt::format("{} -o $(ls games/*.sgf | head -2)", command)).err,
                    HasSubstr("would be lost"))
            << command;
    }
    EXPECT_EQ(shop.run("md5sum --check sums").status, 0);
}

} // namespace hexarena::test
