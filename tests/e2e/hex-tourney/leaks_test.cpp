// Pages are published, and databases and terminals are shared.

#include <fmt/format.h>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

using testing::AllOf;
using testing::ContainsRegex;

/// A league whose engine has secrets, all of which have changed once.
class Secrets : public testing::Test {
protected:
    void SetUp() override {
        for (const int games : {2, 4}) {
            league.configure(
                fmt::format(R"("board": 3, "games": {}, "keep_stderr": true, "log": "log",
                               "report": "live.html")",
                            games),
                {fake("a", fmt::format("key=command-secret{}", games),
                      fmt::format(R"("setup": ["param_value 0.7 setup-secret{0}"],
                                     "environment": {{"TOKEN": "token-secret{0}"}})",
                                  games)),
                 fake("b", "fault=exit key=command-secret")});
            const Ran refused = league.play();
            const Ran accepted = league.play("--accept-changes");
            ASSERT_THAT(accepted, ExitsWith(0));
            printed += refused.out + refused.err + accepted.out + accepted.err;
        }
    }

    League league;
    std::string printed;
};

TEST_F(Secrets, PagesShowNoCommandSetUpPathOrHost) {
    const std::string host = status_of(league)["hosts"][0]["name"];
    for (const std::string& page :
         {league.read("live.html"), league.must_run("hex-rate report $PWD/t.db -o -").out}) {
        for (const std::string& secret : {std::string("-secret"), std::string("fake-engine"),
                                          league.path().string(), '"' + host + '"'}) {
            EXPECT_EQ(count_of(page, secret), 0) << secret;
        }
    }
}

TEST_F(Secrets, CommandsAndSetUpAreShownOnRequestButNeverTheEnvironment) {
    ASSERT_THAT(league.play("--show-commands"), ExitsWith(0));
    for (const std::string& page :
         {league.read("live.html"),
          league.must_run("hex-rate report t.db --show-commands -o -").out}) {
        EXPECT_GT(count_of(page, "command-secret4"), 0);
        EXPECT_GT(count_of(page, "setup-secret4"), 0);
        EXPECT_EQ(count_of(page, "token-secret"), 0);
    }
}

TEST_F(Secrets, EnvironmentValuesAreNeitherPrintedNorStored) {
    EXPECT_THAT(printed, AllOf(HasSubstr("TOKEN"), Not(HasSubstr("token-secret"))));
    const Ran ran = league.must_run(R"(set -e; hex-tourney check t.json || true
        for format in text json; do hex-tourney status t.db --format $format; done
        hex-tourney faults t.db 1; hex-record convert t.db --to sgf
        hex-tourney handouts t.db -o out; cat t.db* log out/*/*)");
    EXPECT_EQ(count_of(ran.out + ran.err, "token-secret"), 0);
}

} // namespace hexarena::test
