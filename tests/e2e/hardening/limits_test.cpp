// Each limit that the manual states, from both sides, under a cap on memory and processor time.

#include "tests/support/harness.hpp"

namespace hexarena::test {

struct Limit {
    const char* name;
    const char* input; ///< A command that prints the file `in`; `repeat N TEXT` helps.
    const char* command;
    int status;
    const char* words;
    int megabytes = 120;
};

namespace {

constexpr const char* validate = "hex-record validate in";

const std::vector<Limit> limits{
    {"LongestGame", R"(echo '(;GM[11]C['; repeat 33000000 x; echo '])')", validate, 0, "1 valid",
     300},
    {"TooLongGame", R"(echo '(;GM[11]C['; repeat 99000000 x; echo '])(;GM[11])')", validate, 1,
     "1 valid, 1 invalid", 300},
    {"MostNodes", R"(echo '(;GM[11]'; repeat 3999000 ';'; echo ')')", validate, 0, "1 valid", 400},
    {"TooManyNodes", R"(echo '(;GM[11]'; repeat 20000000 ';'; echo ')')", validate, 1,
     "more than 4,000,000 nodes", 400},
    {"DeepestTree", R"(echo '(;GM[11]'; repeat 1990000 '(;'; repeat 1990001 ')')",
     "hex-record convert in --to sgf -o out", 0, "", 500},
    {"WidestTree", R"(echo '(;GM[11]SZ[63]'; repeat 100000 '(;B[a1])'; echo ')')", validate, 0,
     "1 valid"},
    {"TooManyListedCells", R"(echo '(;GM[11]SZ[63]'; repeat 100000 ';AB[a1:bk63]'; echo ')')",
     validate, 1, "more than 4,000,000 cells"},
    {"LongestLine", R"(repeat 200000 'pass '; echo)", validate, 0, "1 valid"},
    {"LongestRunOfMoves", R"(repeat 500000 a1; echo)", validate, 1, "[occupied]", 200},
    {"TooLongNumberedGame", R"(seq -f '%.0f. pass' 400000; echo; echo 1. c3)", validate, 1,
     "1 valid, 1 invalid"},
    {"TooLongChineseRecord",
     R"x(printf '{[HEX][a][b][][][]'; repeat 5000000 ';R(A,1)'; echo '}{[HEX][a][b][][][]}')x",
     validate, 1, "longer than 1 MiB"},
    {"DeepestPlayHexEntry",
     R"(printf '{"moves":"","playerBlue":"","playerRed":'; repeat 500000 '['; repeat 500000 ']'; echo '}')",
     validate, 1, "[bad-value]"},
    {"TooLongLine", R"(echo a1 b2; repeat 50000000 'a1 '; echo; echo c3 d4)", validate, 1,
     "2 valid, 1 invalid"},
    {"TooLongJson", R"(echo '{"moves":[]}'; printf '{"moves":['; repeat 50000000 '[[['; echo)",
     validate, 1, "longer than 1 MiB"},
    {"DeepestJson", R"(printf '{"moves":'; repeat 500000 '['; repeat 500000 ']'; echo '}')",
     validate, 1, "[bad-move]"},
    {"TooLongRow", R"(printf 'first,second,winner\na,b,a\na,b,'; repeat 50000000 aaa; echo)",
     "hex-rate table in", 1, "in:3:1: error: the line is longer than 1 MiB"},
    {"LongestPreamble", R"(repeat 100000 'some text '; echo '(;GM[11])')", validate, 0, "1 valid"},
    {"TooLongPreamble", R"(repeat 110000 'some text '; echo '(;GM[11])')", validate, 1,
     "[no-records]"},
    {"DeepestArchive", R"(echo a1 >0; for n in {1..8}; do tar cf $n $((n - 1)); done; cat 8)",
     validate, 0, "1 valid"},
    {"TooDeepArchive", R"(echo a1 >0; for n in {1..9}; do tar cf $n $((n - 1)); done; cat 9)",
     validate, 1, "nested more than 8 deep"},
    {"Bomb",
     R"(repeat 16000000 ' ' | gzip >part; { echo '(;GM[11])' | gzip; for _ in {1..100}; do cat part; done; } | gzip)",
     validate, 1, "unpacks to more than 256 MiB"},
    {"LargestBoard", "echo 63x63 a1 swap bk63", validate, 0, "1 valid"},
    {"TooLargeBoard", "echo 64x64 a1", validate, 1, "[bad-size]"},
    {"TooDeepConfig", R"(repeat 1000000 '[')", "hex-tourney run in", 2, "nested too deeply"},
    {"TooManyEntrants",
     R"(touch g{0..10000}; echo '{"engines": [{"for_each": "g*", "command": "{path}"}]}')",
     "hex-tourney run in", 2, "10,001 paths match"},
    {"TooLargeSweep",
     R"(n=$(seq -s, 9999); echo '{"engines": [{"command": "{a}{b}", "sweep": {"a": ['$n'], "b": ['$n']}}]}')",
     "hex-tourney run in", 2, "more than 10,000 entries"},
    {"TooLargeSweepOverFiles",
     R"(touch g{1..200}; echo '{"engines": [{"for_each": "g*", "command": "{a}", "sweep": {"a": ['$(seq -s, 9999)']}}]}')",
     "hex-tourney run in", 2, "more than 10,000 entries"},
    {"TooManyEnginesInAll",
     R"(n=$(seq -s, 6000); echo '{"engines": [{"command": "{a}", "sweep": {"a": ['$n']}}, {"command": "{b}", "sweep": {"b": ['$n']}}]}')",
     "hex-tourney run in", 2,
     R"("engines[1].sweep" is wrong: "for_each" and "sweep" make more than 10,000)"},
    {"TooLargeSettingsInAll",
     R"(touch g{1..2000}; echo '{"engines": [{"for_each": "g*", "command": "'$(repeat 900000 x)'"}]}')",
     "hex-tourney run in", 2, "more than 64 MiB of settings"},
    {"TooManySweptNames",
     R"(echo '{"engines": [{"command": "x", "sweep": {'$(seq -s, -f '"n%.0f": [1]' 21)'}}]}')",
     "hex-tourney run in", 2, "more than 20 names"},
    {"TooLongSweptValue",
     R"(echo '{"engines": [{"command": "'$(repeat 99999 {a})'", "sweep": {"a": ["'$(repeat 4097 x)'"]}}]}')",
     "hex-tourney run in", 2, "longer than 4,096 bytes"},
    {"PatternThroughLinks",
     R"(for n in {0..9}; do ln -s . $n; done; echo '{"engines": [{"for_each": "*/*/*/*/*/*/*/*/*/x", "command": "x"}]}')",
     "hex-tourney run in", 2, "more than 100,000 paths"},
    {"TooManyPairings",
     R"(echo '{"engines": [{"command": "{a}", "sweep": {"a": ['$(seq -s, 3163)']}}]}')",
     "hex-tourney run in", 2, "3,163 engines make 5,000,703 pairings"},
    // These two pass every limit, and stop at the next check, before any engine is started.
    {"MostPairings",
     R"(echo '{"engines": [{"command": "{a}", "sweep": {"a": ['$(seq -s, 3162)']}}]}')",
     "hex-tourney run in --concurrency 0", 2, "--concurrency must be"},
    {"MostEngines",
     R"(echo '{"format": "swiss", "engines": [{"command": "{a}", "sweep": {"a": ['$(seq -s, 10000)']}}]}')",
     "hex-tourney run in --concurrency 0", 2, "--concurrency must be"},
    {"TooManyFiles",
     R"(mkdir d; touch d/{0..1000}; echo '{"defaults": {"command": "hex-engine", "files": "d"}, "engines": [{"name": "a"}, {"name": "b"}]}')",
     "hex-tourney run in", 2, "more than 1,000 files"},
    {"TooManyParameters",
     R"(echo '{"format": "tune", "tune": {"games": 2, "parameters": ['$(seq -s, 101)']}}')",
     "hex-tourney run in", 2, "from 1 to 100 entries"},
    {"TooLongCommand", R"(repeat 50000000 xxx; printf '\nname\n')", "hex-engine <in", 0,
     "= hex-engine"},
    {"FloodingEngine", ":", "hex-tourney check yes =", 1, "more than 4 MB"},
    {"WidestBotzoneAnswer",
     R"(printf '{"response": {"x": 99, "y": 0}, "data": ['; repeat 400000 '{},'; echo '0]}')",
     "hex-tourney check --protocol botzone -- sh -c 'read x; cat in'", 1, "off the board", 500},
    {"DeepestBotzoneAnswer",
     R"(printf '{"response": {"x": 99, "y": 0}, "data": '; repeat 2000000 '['; repeat 2000000 ']'; echo '}')",
     "hex-tourney check --protocol botzone -- sh -c 'read x; cat in'", 1, "off the board", 300},
    {"FloodingBot", ":", "hex-tourney check --protocol botzone -- sh -c 'read x; yes {'", 1,
     "more than 4 MB", 300},
    {"FloodingLineAgent", ":",
     "hex-tourney check --protocol codingame -- sh -c 'read x; cat /dev/zero'", 1, "more than 4 MB",
     300},
    {"TooLargeRequest",
     R"(yes '{"first": "a", "second": "b", "moves": [], "winner": "first"}' | head -n 100000)",
     R"(hex-tourney run --engine a=hex-engine --engine b=hex-engine --games 9999 --db t.db &>log &
        until hex-tourney pause t.db &>log || ! kill -0 $!; do sleep 0.05; done
        trap 'kill $!; wait' EXIT; hex-tourney enter t.db in)",
     2, "at most 4 MiB", 400},
    {"TooLargeSuite", "yes a1 | head -n 500000",
     "hex-analyze suite in --board 11 --engine hex-engine", 1,
     "in, game 100001: a suite has at most 100,000 positions"},
    {"LargeOpeningBook", "yes a1 b2 | head -n 200000",
     "hex-tourney run --engine 'a=hex-engine --level random' --engine 'b=hex-engine --level "
     "random' --board 3 --openings in",
     0, "", 300},
    {"TooLongWebRequest", R"(printf 'GET /'; repeat 50000 x)",
     R"(hex-tourney run --engine a=hex-engine --engine b=hex-engine --board 2 --db t.db &>log
        coproc hex-tourney serve t.db --port 0; read -r url <&$COPROC; trap 'kill $!; wait' EXIT
        url=${url##*:}; server=/dev/tcp/127.0.0.1/${url//[^0-9]/}
        timeout 20 cat /dev/zero 2>log >$server; (($? != 124)) || exit
        exec 3<>$server; cat in >&3; cat <&3)",
     0, "A request may have at most 16 KB.", 400},
    {"SolverTime", ":", "hex-analyze solve --board 19 --time 1", 0, "Out of time", 400},
    {"SolverMemory", ":", "hex-analyze solve --board 8 --memory 4", 0, "Out of memory"},
    {"TooManyEmptyCells", ":", "hex-analyze solve --board 20", 1, "at most 361"},
};

/// A sanitizer reserves terabytes of address space, and works many times slower.
std::string caps_of(const Limit& limit) {
    return HEXARENA_SANITIZED ? "" : fmt::format("ulimit -v {} -t 30;", limit.megabytes * 1024);
}

} // namespace

class Limits : public testing::TestWithParam<Limit> {};

TEST_P(Limits, HoldUnderCaps) {
    const Limit& limit = GetParam();
    const Ran ran = Sandbox().run(fmt::format(
        R"(repeat() {{ yes "$2" 2>&- | tr -d '\n' 2>&- | head -c $(($1 * ${{#2}})); }}; {{ {}; }} >in; {} {})",
        limit.input, caps_of(limit), limit.command));
    EXPECT_EQ(ran.status, limit.status) << ran.err;
    EXPECT_THAT(ran.out + ran.err, HasSubstr(limit.words));
}

INSTANTIATE_TEST_SUITE_P(Stated, Limits, testing::ValuesIn(limits),
                         [](const auto& limit) { return limit.param.name; });

TEST(Memory, RunningOutIsOneMessage) {
    if (HEXARENA_SANITIZED) {
        GTEST_SKIP() << "a sanitizer cannot start under a cap on memory";
    }
    const Ran ran = Sandbox().run(R"({ echo '(;GM[11]'; yes ';' | head -n 3000000; echo ')'; } >in
        ulimit -v 100000; hex-record validate in)");
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.err, "hex-record: error: out of memory\n");
}

} // namespace hexarena::test
