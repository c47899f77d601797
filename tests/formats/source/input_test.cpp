#include "formats/source/input.hpp"
#include "formats/source/source_options.hpp"
#include "lib/base/core/error.hpp"
#include "tests/game/record/club_game.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

class Inputs : public testing::Test {
protected:
    /// Each input as its name and first line, and each diagnostic as its name and code.
    std::vector<std::string> visit(const std::string& preparation, const std::string& source,
                                   const UnpackLimits& limits = {}) const {
        const test::Ran ran =
            sandbox_.run("set -e; mkdir -p d/sub d/__MACOSX; echo 1 >d/a; echo 2 >d/sub/ë; "
                         "echo 3 >d/z; echo no | tee d/._a >d/__MACOSX/b; " +
                         preparation);
        EXPECT_EQ(ran.status, 0) << ran.err;
        std::vector<std::string> seen;
        const std::size_t prefix = sandbox_.path().string().size() + 1;
        const auto note = [&](Input& input) {
            seen.push_back(input.name.substr(prefix) + '=' +
                           std::string(input.text.next_line().value().text));
            while (input.text.next_line()) {
            }
        };
        visit_inputs(
            sandbox_ / source, "", note,
            [&](const Diagnostic& error) {
                seen.push_back(error.file.substr(prefix) + ' ' + error.code);
            },
            limits);
        return seen;
    }

private:
    test::Sandbox sandbox_;
};

TEST_F(Inputs, AFolderIsSortedAndSurvivesLoopsAndPipes) {
    EXPECT_THAT(visit("ln -s .. d/sub/up; mkfifo d/pipe; ln -s nowhere d/link", "d"),
                ElementsAre("d/a=1", "d/link unreadable", "d/sub/ë=2", "d/z=3"));
}

TEST_F(Inputs, ArchivesAreKnownByContentAndMayNest) {
    EXPECT_THAT(
        visit("gzip d/z; zip -q in.zip d/a d/._a d/__MACOSX/b d/sub/* d/z.gz; tar czf x.sgf in.zip",
              "x.sgf"),
        ElementsAre("x.sgf/in.zip/d/a=1", "x.sgf/in.zip/d/sub/ë=2", "x.sgf/in.zip/d/z.gz=3"));
}

TEST_F(Inputs, ALinkInAnArchiveIsReportedAndNotRead) {
    const std::string links = "ln -sf a d/soft; ln -f d/a d/hard; ";
    EXPECT_THAT(visit(links + "zip -qy x.zip d/a d/soft d/z", "x.zip"),
                ElementsAre("x.zip/d/a=1", "x.zip/d/soft skipped-link", "x.zip/d/z=3"));
    EXPECT_THAT(visit("gzip <x.zip >x", "x"),
                ElementsAre("x/d/a=1", "x/d/soft skipped-link", "x/d/z=3"));
    EXPECT_THAT(visit(links + "tar cf y d/a d/soft d/hard", "y"),
                ElementsAre("y/d/a=1", "y/d/soft skipped-link", "y/d/hard skipped-link"));
}

TEST_F(Inputs, ReadsZipsThatWereWrittenToAPipe) {
    for (const std::string method : {"STORED", "DEFLATED", "BZIP2", "LZMA"}) {
        const std::string zip = "python3 -c \"import sys, zipfile as z\n"
                                "with z.ZipFile(sys.stdout.buffer, 'w', z.ZIP_" +
                                method +
                                ") as f: f.write('d/a'); f.write('d/z')\" | cat >x; tar cf y x";
        EXPECT_THAT(visit(zip, "x"), ElementsAre("x/d/a=1", "x/d/z=3")) << method;
        EXPECT_THAT(visit(zip, "y"), ElementsAre("y/x/d/a=1", "y/x/d/z=3")) << method;
    }
}

TEST_F(Inputs, ACutZipGivesWhatItHasAndAnError) {
    EXPECT_THAT(visit("seq 100000 >d/z; zip -q x.zip d/a d/z; head -c 100000 x.zip >x", "x"),
                testing::IsSupersetOf({"x/d/a=1", "x/d/z unreadable"}));
}

TEST_F(Inputs, ACutArchiveGivesWhatItHasAndAnError) {
    EXPECT_THAT(visit("seq 100000 >d/z; tar cf - d/a d/z | gzip | head -c 100000 >x", "x"),
                testing::IsSupersetOf({"x/d/a=1", "x unreadable"}));
}

TEST_F(Inputs, ReadsOldTarAndPzstdAndJoinedGzips) {
    EXPECT_THAT(visit("tar --format=v7 -cf - d/a d/z | pzstd -q >x", "x"),
                ElementsAre("x/d/a=1", "x/d/z=3"));
    EXPECT_THAT(visit("{ printf 1 | gzip; echo 2 | gzip; printf '\\0\\0'; } >y", "y"),
                ElementsAre("y=12"));
    EXPECT_THAT(visit("{ echo 1 | gzip; echo 2; } >z", "z"), ElementsAre("z=1", "z unreadable"));
}

TEST_F(Inputs, NothingIsReadFromDataThatFailsItsChecksum) {
    // `spoil N` inverts the byte that is N from the end of x. A tar's checksum varies with the
    // time, so any fixed byte would sometimes be the right one.
    const std::string start = R"(seq 100000 >d/z; rm -f x x.zip
        spoil() { python3 -c "x = bytearray(open('x', 'rb').read()); x[-$1] ^= 255; open('x', 'wb').write(x) "; }; )";
    for (const UnpackLimits& limits : {UnpackLimits{}, UnpackLimits{.held_for_checksum = 4096}}) {
        for (const char* damage : {"gzip <d/z >x; spoil 6", "zstd -q <d/z >x; spoil 2",
                                   "tar cf - d/a d/z | gzip >x; spoil 6"}) {
            EXPECT_THAT(visit(start + damage, "x", limits), ElementsAre("x unreadable")) << damage;
        }
        EXPECT_THAT(visit(start + "zip -q0 x.zip d/z d/a; mv x.zip x; spoil 1000", "x", limits),
                    ElementsAre("x/d/z unreadable", "x/d/a=1"));
        EXPECT_THAT(visit(start + "gzip <d/z >x", "x", limits), ElementsAre("x=1"));
    }
}

TEST_F(Inputs, DeepNestingIsRefused) {
    EXPECT_THAT(visit("cp d/a x; for i in 1 2 3; do tar cf y x; mv y x; done", "x", {.nesting = 2}),
                ElementsAre("x/x/x too-large"));
}

TEST_F(Inputs, ABombIsRefused) {
    EXPECT_THAT(visit("yes | head -c 20000000 | gzip >x", "x", {.allowance = 1000, .ratio = 10}),
                ElementsAre("x=y", "x too-large"));
}

TEST(Selection, TakesAGameThatMeetsEveryCondition) {
    for (const Selection& selection :
         std::vector<Selection>{{},
                                {.players = {"x", "bo"}},
                                {.players = {"ada [bot]"}},
                                {.players = {"A*"}},
                                {.size = BoardSize{5, 4}},
                                {.events = {"NIGHT"}},
                                {.since = "2024", .until = "2024"},
                                {.since = "2024-03-05", .until = "2024-03"},
                                {.results = {"second"}},
                                {.results = {"time"}},
                                {.results = {"decided"}},
                                {.least_moves = 3}}) {
        EXPECT_TRUE(selection.matches(club_game()));
    }
}

TEST(Selection, LeavesAGameThatFailsOne) {
    for (const Selection& selection :
         std::vector<Selection>{{.players = {"Ada"}},
                                {.players = {"Bo"}, .size = BoardSize{4, 5}},
                                {.events = {"league"}},
                                {.since = "2024-03-06"},
                                {.until = "2024-02"},
                                {.results = {"first", "unfinished"}},
                                {.least_moves = 4}}) {
        EXPECT_FALSE(selection.matches(club_game()));
    }
    EXPECT_FALSE(Selection{.until = "2024"}.matches({}));
}

TEST(Selection, AGameDatedByItsMonthMeetsAnyRangeThatOverlapsIt) {
    const GameRecord game{.date = "2024-02"};
    EXPECT_TRUE(Selection{.since = "2024-02-29"}.matches(game));
    EXPECT_TRUE(Selection{.until = "2024-02-01"}.matches(game));
    EXPECT_FALSE(Selection{.since = "2024-03-01"}.matches(game));
    EXPECT_FALSE(Selection{.until = "2024-01-31"}.matches(game));
}

TEST(Selection, Excludes) {
    EXPECT_FALSE((Selection{.players = {"bo"}, .not_players = {"ada*"}}.matches(club_game())));
    EXPECT_FALSE(Selection{.not_events = {"night"}}.matches(club_game()));
    EXPECT_TRUE((Selection{.not_players = {"ada"}, .not_events = {"league"}}.matches(club_game())));
}

TEST(Selection, FindsAPositionByAnyOrderAndInEitherRotation) {
    const auto reaches = [](const char* game, const char* position, BoardSize size = {5, 5}) {
        return Selection{.positions = {parse_moves(position)}}.matches(
            {.rules = {.size = size}, .moves = parse_moves(game)});
    };
    EXPECT_TRUE(reaches("a1 b2 c2 d1 e5", "c2 d1 a1 b2"));
    EXPECT_TRUE(reaches("e5 d4 c4", "c2 b2 a1"));
    EXPECT_TRUE(reaches("c2 swap a1", "c2"));
    EXPECT_TRUE(reaches("c2 swap a1 e5", "a1 b3"));
    EXPECT_TRUE(reaches("a1 swap", "e3 swap", {5, 3}));
    EXPECT_FALSE(reaches("a1 b2", "b2 a1")) << "the colours differ";
    EXPECT_FALSE(reaches("a1 c3 c2 b2", "a1 b2")) << "other stones came between";
    EXPECT_FALSE(reaches("a1 d4", "a1 b2")) << "only one stone is rotated";
    EXPECT_FALSE(reaches("a1", "a1 b2"));
}

TEST(Selection, RefusesNonsense) {
    EXPECT_THROW(Selection{.positions = {parse_moves("a1 a1")}}.validate(), UsageError);
    EXPECT_THROW(Selection{.since = "5/3/24"}.validate(), UsageError);
    EXPECT_THROW(Selection{.results = {"draw"}}.validate(), UsageError);
}

} // namespace
} // namespace hexarena
