#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {

TEST(Measure, SaysWhenAProtocolCannotTakeTheRulesOfTheScale) {
    for (const auto& [protocol, file, takes_them] :
         {std::tuple("codingame", "codingame_bot.py", false),
          std::tuple("botzone", "botzone_bot.py keep-running", false),
          std::tuple("alberta", "alberta_bot.py", true)}) {
        SCOPED_TRACE(protocol);
        const Ran ran = Sandbox().must_run(
            fmt::format("hex-tourney measure --format json --games 2 --board 11 --protocol {} {}",
                        protocol, fake_command(file)));
        const auto found = json::parse(ran.out);
        EXPECT_EQ(found["faults"], 0);
        EXPECT_EQ(found["scale_rules"], takes_them);
        EXPECT_EQ(found["citation"].get<std::string>().ends_with(" games."), takes_them);
    }
}

} // namespace hexarena::test
