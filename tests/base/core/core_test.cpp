#include <atomic>
#include <latch>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/core/thread_pool.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

TEST(Ascii, Splits) {
    EXPECT_THAT(split_words(" a\tbc\r\n"), ElementsAre("a", "bc"));
    EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", ""));
}

TEST(Ascii, ANumberIsTheWholeText) {
    EXPECT_EQ(parse_number<double>("0.5"), 0.5);
    EXPECT_FALSE(parse_number<int>("12a"));
    EXPECT_FALSE(parse_number<int>("99999999999"));
    EXPECT_FALSE(parse_number<int>(""));
}

TEST(NearMiss, SuggestsOnlyWhatIsClose) {
    const std::vector<std::string> keys{"games", "board", "move_timeout", "seed"};
    EXPECT_EQ(suggest_near_miss("gmaes", keys), "; did you mean \"games\"?");
    EXPECT_EQ(suggest_near_miss("boardsize", keys), "; did you mean \"board\"?");
    EXPECT_EQ(suggest_near_miss("Timeout", keys), "; did you mean \"move_timeout\"?");
    EXPECT_EQ(suggest_near_miss("komi", keys), "");
}

TEST(CommandLine, SplitsAsAShellDoesAndExpandsNothing) {
    EXPECT_THAT(split_command(R"( 'my dir/e' a\ b "c \"d\"" '' $HOME* "x\y")"),
                ElementsAre("my dir/e", "a b", "c \"d\"", "", "$HOME*", "x\\y"));
    EXPECT_THROW(split_command("a 'b"), UsageError);
    EXPECT_THROW(split_command("  "), UsageError);
}

TEST(CommandLine, JoinedWordsSurviveAShell) {
    const std::vector<std::string> words{"printf", "[%s]", "it's", "$(id) `id`;", "", "a\nb"};
    EXPECT_EQ(split_command(join_command(words)), words);
    EXPECT_EQ(Sandbox().run(join_command(words)).out, "[it's][$(id) `id`;][][a\nb]");
}

TEST(Random, GivesSplitMix64) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
    EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, ShufflesEvenly) {
    Random random(1);
    std::map<std::vector<int>, int> counts;
    for (int trial = 0; trial < 6000; ++trial) {
        std::vector<int> items{1, 2, 3};
        random.shuffle(items);
        ++counts[items];
    }
    ASSERT_EQ(counts.size(), 6U);
    for (const auto& [order, count] : counts) {
        EXPECT_NEAR(count, 1000, 120);
    }
}

TEST(Random, DerivedSeedsDependOnEveryPartAndItsOrder) {
    EXPECT_NE(derive_seed(derive_seed(1, "ab"), "c"), derive_seed(derive_seed(1, "a"), "bc"));
    EXPECT_NE(derive_seed(1, 2), derive_seed(2, 1));
}

TEST(ThreadPool, RunsTasksSideBySideAndFinishesAllBeforeItGoes) {
    std::atomic<int> done = 0;
    std::latch both(2);
    {
        ThreadPool pool(2);
        for (int task = 0; task < 100; ++task) {
            pool.run([&, task] {
                if (task < 2) {
                    both.arrive_and_wait();
                }
                ++done;
            });
        }
    }
    EXPECT_EQ(done, 100);
}

TEST(ThreadPool, PassesOnAnExceptionWithOrWithoutThreads) {
    for (const std::size_t threads : {0, 1}) {
        EXPECT_THROW(ThreadPool(threads).run([] { throw Error("stop"); }).get(), Error);
    }
}

} // namespace hexarena::test
