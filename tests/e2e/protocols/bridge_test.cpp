#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {

TEST(Bridge, PresentsAgentsAsGtpEnginesThatWinInBothSeats) {
    const std::map<std::string, std::string> agents{
        {"manchester", "manchester_class.py"},   {"manchester-line", "manchester_line.py"},
        {"manchester-tcp", "manchester_tcp.py"}, {"havana", "havana_player.py"},
        {"alberta", "alberta_bot.py"},           {"polygames", "polygames_human.py Hex11pie"},
        {"gtp", "gtp_dialects.py morat"}};
    for (const auto& [protocol, file] : agents) {
        const League league(
            R"("format": "gauntlet", "openings": "none")",
            {entry("bridged",
                   "hex-tourney bridge --protocol " + protocol + ' ' + fake_command(file),
                   always_swaps),
             fake("plain", "", R"("restart": true)"),
             fake("swapper", "swaps=swap", R"("restart": true)")});
        ASSERT_THAT(league.play(), ExitsWith(0)) << protocol;
        EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection))) << protocol;
        EXPECT_EQ(column_of(status_of(league), "wins")["bridged"], 4) << protocol;
    }
}

TEST(Bridge, AnswersForAnyPositionThatAGuiSetsUp) {
    // White wins at c1, and Black, after the undo and another White stone, at a3.
    const std::string session = "boardsize 3 3\nplay b a2\nplay w a1\nplay b b2\nplay w b1\n"
                                "play b c3\ngenmove w\nundo\nundo\nundo\nplay w c3\nplay b b1\n"
                                "play w c2\ngenmove b\nquit\n";
    for (const std::string& agent :
         {"python " + fake_command("own_form.py"), "vienna " + fake_command("vienna_function.py"),
          "alberta " + fake_command("alberta_bot.py"),
          "manchester-line " + fake_command("manchester_line.py")}) {
        const Ran ran = Sandbox().run("hex-tourney bridge --protocol " + agent, session);
        EXPECT_THAT(ran, ExitsWith(0));
        EXPECT_THAT(ran.out, testing::ContainsRegex("= c1\n(.|\n)*= a3\n")) << agent;
    }
}

TEST(Bridge, WarnsOfStonesThatAnAgentCannotBeToldOfAndKeepsItFromASecondSwap) {
    const std::string command = "FAKE_SWAPS=1 hex-tourney bridge --protocol manchester-tcp " +
                                fake_command("manchester_tcp.py");
    const Ran ran = Sandbox().run(command, "play b c2\nplay w swap-pieces\ngenmove b\n");
    EXPECT_THAT(ran.out, testing::ContainsRegex("= [a-k][0-9]+\n"));
    EXPECT_THAT(ran.err, HasSubstr("cannot tell an agent of stones that were placed for it"));
    EXPECT_EQ(Sandbox().run(command, "play b c2\ngenmove w\n").err, "");
}

TEST(Bridge, ReportsAFaultAsAGtpFailureAndGoesOn) {
    const Sandbox box;
    box.write("agent.py", "def choose_move(position):\n"
                          "    return position.empty_cells[len(position.moves) and 999]\n");
    const Ran ran = box.run("hex-tourney bridge --protocol python agent.py",
                            "play b c3\ngenmove w\nclear_board\ngenmove b\n");
    EXPECT_THAT(ran.out, testing::ContainsRegex("\\? .*raised IndexError(.|\n)*= a1\n"));
    EXPECT_THAT(ran.err, HasSubstr("line 2, in choose_move"));
}

TEST(Bridge, RefusesABoardThatTheProtocolLacks) {
    EXPECT_THAT(
        Sandbox()
            .run("hex-tourney bridge --protocol botzone " + fake_command("botzone_bot.py json"),
                 "boardsize 9\n")
            .out,
        HasSubstr("botzone has only 11x11"));
}

} // namespace hexarena::test
