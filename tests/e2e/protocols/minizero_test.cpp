// `Translation` has the ordinary games. These are MiniZero's own traps.

#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {
namespace {

TEST(MiniZero, AgreesOnTheWinnerWhateverItsSwapRuleAndOurs) {
    for (const char* own_rule : {"", " no-swap"}) {
        for (const char* swap : {"true", "false"}) {
            SCOPED_TRACE(fmt::format("swap {}{}", swap, own_rule));
            const League league(
                fmt::format(R"("board": 9, "games": 6, "swap": {})", swap),
                {fake_agent("zero", "gtp", fmt::format("minizero.py 9{}", own_rule), always_swaps),
                 entry("rival", "hex-engine --playouts 3 --seed {seed}")});
            ASSERT_THAT(league.play(), ExitsWith(0));
            std::string verdicts;
            for (const GameRecord& game : league.games()) {
                EXPECT_THAT(game, EndsBy(Reason::connection));
                verdicts += winner_of(game) == "zero" ? "won\n" : "not won\n";
            }
            EXPECT_EQ(league.read("verdicts"), verdicts);
        }
    }
}

TEST(MiniZero, FacesASwapWithItsOwnRuleSwitchedOffOrWhenToldByExchange) {
    for (const auto& [file, more] :
         {std::pair("minizero.py 11 no-swap", R"("restart": false)"),
          {"minizero.py 11",
           R"("dialect": {"swap": "exchange"}, "environment": {"FAKE_SWAPS": ""})"}}) {
        const League league("",
                            {fake_agent("zero", "gtp", file, more), fake("swapper", "swaps=swap")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        EXPECT_TRUE(has_swap(league.games().front()));
        EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
        EXPECT_EQ(column_of(status_of(league), "wins")["zero"], 2);
    }
}

TEST(MiniZero, IsRefusedOnAnotherBoardThanItsOwnThoughItAgreesToIt) {
    const League league(R"("board": 7)", {fake_agent("zero", "gtp", "minizero.py 9"), fake("b")});
    const Ran ran = league.play();
    EXPECT_THAT(ran, ExitsWith(2));
    EXPECT_THAT(ran.err, HasSubstr("cannot play on 7x7: it was started for 9x9"));

    const Ran checked = league.run("hex-tourney check " + fake_command("minizero.py 9"));
    EXPECT_THAT(checked, ExitsWith(0));
    EXPECT_THAT(checked.out, AllOf(HasSubstr("minizero"), Not(HasSubstr("occupied"))));
}

} // namespace
} // namespace hexarena::test
