#include <gmock/gmock.h>

#include "lib/base/core/command_line.hpp"
#include "lib/base/core/error.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {

TEST(CommandLine, SplitsAsAShellDoesAndExpandsNothing) {
    EXPECT_THAT(split_command(R"( 'my dir/e' a\ b "c \"d\"" '' $HOME* "x\y")"),
                testing::ElementsAre("my dir/e", "a b", "c \"d\"", "", "$HOME*", "x\\y"));
    EXPECT_THROW(split_command("a 'b"), UsageError);
    EXPECT_THROW(split_command("  "), UsageError);
}

TEST(CommandLine, JoinedWordsSurviveAShell) {
    const std::vector<std::string> words{"printf", "[%s]", "it's", "$(id) `id`;", "", "a\nb"};
    EXPECT_EQ(split_command(join_command(words)), words);
    EXPECT_EQ(test::Sandbox().run(join_command(words)).out, "[it's][$(id) `id`;][][a\nb]");
}

} // namespace hexarena::test
