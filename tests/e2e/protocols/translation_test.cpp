// Each fake keeps to its own framework's board, and beats a random opponent only if every move,
// colour and swap is translated rightly.

#include <set>

#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {
namespace {

struct FakeCase {
    std::string name;
    std::string protocol;
    std::string file;
    bool can_swap = false;
    std::string more;
};

void PrintTo(const FakeCase& fake_case, std::ostream* out) {
    *out << fake_case.name;
}

const std::vector<FakeCase>& fake_cases() {
    static const std::vector<FakeCase> cases{
        {"Python", "python", "own_form.py", true},
        {"Manchester", "manchester", "manchester_class.py", true},
        {"ManchesterLine", "manchester-line", "manchester_line.py", true},
        {"ManchesterTcp", "manchester-tcp", "manchester_tcp.py", true},
        {"Havana", "havana", "havana_player.py"},
        {"Vienna", "vienna", "vienna_function.py"},
        {"ViennaOlder", "vienna", "vienna_function.py", false, R"("entry": "older_agent")"},
        {"Ntnu", "ntnu", "ntnu_client.py"},
        {"NtnuOlder", "ntnu", "ntnu_client.py older"},
        {"PettingZoo", "pettingzoo", "pettingzoo_agent.py", true},
        {"BotzoneWithBook", "botzone", "botzone_bot.py json book"},
        {"BotzoneJson", "botzone", "botzone_bot.py json"},
        {"BotzoneSimple", "botzone", "botzone_bot.py simple"},
        {"BotzoneKeptRunning", "botzone", "botzone_bot.py keep-running"},
        {"CodinGame", "codingame", "codingame_bot.py", true},
        {"Alberta", "alberta", "alberta_bot.py", true},
        {"Polygames", "polygames", "polygames_human.py Hex11"},
        {"PolygamesWithPie", "polygames", "polygames_human.py Hex11pie", true},
        {"Morat", "gtp", "gtp_dialects.py morat"},
        {"OpenSpiel", "gtp", "gtp_dialects.py openspiel"},
        {"OldOpenSpiel", "gtp", "gtp_dialects.py old-openspiel"},
        {"ColourBlind", "gtp", "gtp_dialects.py colour-blind"},
        {"NamedOpenSpiel", "gtp", "gtp_dialects.py secretive", false, R"("dialect": "openspiel")"},
        {"MiniZero", "gtp", "minizero.py 11", true},
        {"HexGui", "gtp", "gtp_dialects.py hexgui"}};
    return cases;
}

class Translation : public testing::TestWithParam<FakeCase> {};

TEST_P(Translation, TheFakeWinsInBothSeatsWithAndWithoutASwap) {
    const FakeCase& agent = GetParam();
    std::vector<std::string> engines{fake_agent("keeper", agent.protocol, agent.file, agent.more)};
    if (agent.can_swap) {
        engines.push_back(fake_agent("taker", agent.protocol, agent.file, always_swaps));
    }
    const std::size_t fakes = engines.size();
    engines.push_back(fake("plain", "", R"("restart": true)"));
    engines.push_back(fake("swapper", "swaps=swap", R"("restart": true)"));

    for (const char* openings : {R"(, "openings": "none")", ""}) {
        const League league(
            fmt::format(R"("format": "gauntlet", "challengers": {}{})", fakes, openings), engines);
        ASSERT_THAT(league.play(), ExitsWith(0));
        const std::vector<GameRecord> games = league.games();
        ASSERT_EQ(games.size(), 4 * fakes);
        for (const GameRecord& game : games) {
            EXPECT_THAT(game, EndsBy(Reason::connection))
                << league.run("hex-tourney faults t.db").out;
            EXPECT_THAT(winner_of(game), AnyOf("keeper", "taker"));
            EXPECT_EQ(has_swap(game), game.players[Seat::second] == "taker" ||
                                          game.players[Seat::second] == "swapper");
        }
    }
}

TEST_P(Translation, TheFakeStillWinsInBothSeatsAfterAnInterruption) {
    const FakeCase& agent = GetParam();
    const League league(R"("openings": "none", "concurrency": 2)",
                        {fake_agent("agent", agent.protocol, agent.file,
                                    agent.can_swap ? always_swaps : agent.more),
                         fake("swapper", "swaps=swap hold=4")});
    league.write("held", "");
    league.play_while("await 'saved_moves 4'; kill -KILL $manager; wait; rm held");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
    EXPECT_EQ(column_of(status_of(league), "wins")["agent"], 2);
    const bool can_go_on = agent.protocol != "codingame" && agent.protocol != "botzone" &&
                           agent.protocol != "ntnu" && !agent.protocol.starts_with("manchester");
    const std::string events = events_of(league);
    EXPECT_EQ(count_of(events, "goes on from there") > 0, can_go_on) << events;
    EXPECT_EQ(count_of(events, "is replayed") > 0, !can_go_on) << events;
}

INSTANTIATE_TEST_SUITE_P(Protocol, Translation, testing::ValuesIn(fake_cases()),
                         [](const auto& one) { return one.param.name; });

/// Those that take no dictated opening begin with a6, which is also the book move of Botzone's.
TEST(Protocols, EachMeetsEveryOtherInBothSeats) {
    std::vector<std::string> engines;
    std::set<std::string> protocols;
    for (const FakeCase& agent : fake_cases()) {
        if (protocols.insert(agent.protocol).second) {
            engines.push_back(fake_agent(agent.name, agent.protocol, agent.file, always_swaps));
        }
    }
    const League league(R"("concurrency": 2)", engines);
    const Ran ran = league.play();
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(league.games().size(), 13U * 12);
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)))
        << league.run("hex-tourney faults t.db").out;
    EXPECT_THAT(league.run("hex-record validate t.db"), ExitsWith(0));
    EXPECT_THAT(ran.err, HasSubstr("The protocol codingame takes no dictated opening"));
    EXPECT_THAT(ran.err, HasSubstr("The protocol havana can face a swap but never swaps"));
}

TEST(Protocols, ThoseThatSwapUnaskedAreKeptFromItWhereThereIsNoSwap) {
    const League league(
        R"("swap": false, "format": "gauntlet", "challengers": 3)",
        {fake_agent("alberta", "alberta", "alberta_bot.py", always_swaps),
         fake_agent("pie", "polygames", "polygames_human.py Hex11pie", always_swaps),
         fake_agent("zoo", "pettingzoo", "pettingzoo_agent.py", always_swaps),
         fake("random", "", R"("restart": true)")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(column_of(status_of(league), "wins"),
              (Column{{"alberta", 2}, {"pie", 2}, {"zoo", 2}, {"random", 0}}));
}

TEST(Protocols, WithoutTheSwapRuleAnAlbertaBotInTheSecondSeatIsWhite) {
    const League league(R"("swap": false, "openings": "none", "log": "log")",
                        {fake_agent("alberta", "alberta", "alberta_bot.py"), fake("random")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(column_of(status_of(league), "wins")["alberta"], 2);
    EXPECT_THAT(league.read("log"),
                AllOf(HasSubstr("alberta > seto"), Not(HasSubstr("alberta > swap"))));
}

TEST(Protocols, OurOwnFormPlaysOnARectangle) {
    const League league(R"("board": "9x8", "format": "gauntlet")",
                        {fake_agent("own", "python", "own_form.py", always_swaps),
                         fake("random", "swaps=swap", R"("restart": true)")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(testing::Truly(has_swap)));
    EXPECT_EQ(column_of(status_of(league), "wins")["own"], 2);
}

TEST(Protocols, CodinGameBotsInJavaScriptHaveReadline) {
    const League league(R"("board": 5)",
                        {entry("js", "node bot.js", R"("protocol": "codingame")"), fake("random")});
    copy(source_dir() / "tests/e2e/protocols/fakes/codingame_bot.js", league / "bot.js");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Protocols, WhatOneCannotPlayIsRefusedBeforeTheFirstGame) {
    const std::vector<std::array<std::string, 4>> cases{
        {R"("board": 9)", "botzone", "botzone_bot.py json", "botzone has only 11x11"},
        {R"("board": "5x7")", "havana", "havana_player.py", "has only square boards"},
        {R"("variant": "beck")", "python", "own_form.py", "has only ordinary Hex"},
        {R"("swap": false)", "manchester", "manchester_class.py", R"(set "swap": true)"},
        {R"("openings": ["a2"])", "codingame", "codingame_bot.py", "cannot be dictated to"},
        {R"("openings": ["a2"])", "botzone", "botzone_bot.py json", "cannot be dictated to"},
        {R"("pass": "allow")", "alberta", "alberta_bot.py", "cannot be told of a pass"},
        {R"("board": 9)", "polygames", "polygames_human.py Hex11", "is not Hex on 9x9"},
        {"", "manchestre", "manchester_class.py", "the choices are gtp, manchester,"}};
    for (const auto& [settings, protocol, file, message] : cases) {
        const League league(settings, {fake_agent("agent", protocol, file), level("random")});
        const Ran ran = league.play();
        EXPECT_THAT(ran, ExitsWith(2)) << protocol;
        EXPECT_THAT(ran.err, HasSubstr(message));
        EXPECT_FALSE(exists(league / "t.db"));
    }
}

TEST(Protocols, AnAgentForOneBoardIsRefusedOnAnother) {
    const League league(R"("board": 5)",
                        {entry("seven", "agent.py", R"("protocol": "vienna")"), level("random")});
    league.write("agent.py", "def agent(board, actions):\n    board[6]\n    return actions[0]\n");
    const Ran ran = league.play();
    EXPECT_THAT(ran, ExitsWith(2));
    EXPECT_THAT(ran.err, HasSubstr("plays on 7x7 but not on 5x5, where it raised IndexError"));
}

TEST(Protocols, StartingIsOffTheClock) {
    const League league(
        R"("board": 2, "time": 1, "openings": "none", "games": 1)",
        {entry("line",
               "sh -c 'sleep 1.3; exec \\\"$@\\\"' sh " + fake_command("manchester_line.py"),
               R"("protocol": "manchester-line")"),
         entry("hosted", "slow.py", R"("protocol": "python")")});
    league.write("slow.py", "import time\ntime.sleep(1.3)\n"
                            "def choose_move(position): return position.empty_cells[0]\n");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

/// HEXARENA_AGENTS names a tournament's file whose engines are real, competent agents.
TEST(RealAgents, BeatARandomPlayerInBothSeatsWithAndWithoutASwap) {
    PATH_OR_SKIP(file, "HEXARENA_AGENTS");
    const Ran ran = Sandbox().run("hex-tourney check --format json " + shell_word(*file));
    ASSERT_THAT(ran, ExitsWith(0)) << ran.out;
    const auto report = json::parse(ran.out);
    for (const json& entrant : report["entrants"]) {
        std::set<std::pair<std::string, bool>> kinds;
        for (const json& game : entrant["games"]) {
            kinds.emplace(game["seat"], game["swapped"]);
            EXPECT_EQ(game["outcome"], "won") << entrant["name"] << game;
        }
        EXPECT_GE(kinds.size(), 3U) << entrant["name"];
    }
}

TEST(Bridge, PresentsAgentsAsGtpEnginesThatWinInBothSeats) {
    const std::map<std::string, std::string> agents{{"manchester", "manchester_class.py"},
                                                    {"manchester-line", "manchester_line.py"},
                                                    {"manchester-tcp", "manchester_tcp.py"},
                                                    {"havana", "havana_player.py"},
                                                    {"alberta", "alberta_bot.py"},
                                                    {"polygames", "polygames_human.py Hex11pie"},
                                                    {"ntnu", "ntnu_client.py"},
                                                    {"pettingzoo", "pettingzoo_agent.py"},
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
        EXPECT_THAT(ran.out, ContainsRegex("= c1\n(.|\n)*= a3\n")) << agent;
    }
}

TEST(Bridge, WarnsOfStonesThatAnAgentCannotBeToldOfAndKeepsItFromASecondSwap) {
    const std::string command = "FAKE_SWAPS=1 hex-tourney bridge --protocol manchester-tcp " +
                                fake_command("manchester_tcp.py");
    const Ran ran = Sandbox().run(command, "play b c2\nplay w swap-pieces\ngenmove b\n");
    EXPECT_THAT(ran.out, ContainsRegex("= [a-k][0-9]+\n"));
    EXPECT_THAT(ran.err, HasSubstr("cannot tell an agent of stones that were placed for it"));
    EXPECT_EQ(Sandbox().run(command, "play b c2\ngenmove w\n").err, "");
}

TEST(Bridge, ReportsAFaultAsAGtpFailureAndGoesOn) {
    const Sandbox box;
    box.write("agent.py", "def choose_move(position):\n"
                          "    return position.empty_cells[len(position.moves) and 999]\n");
    const Ran ran = box.run("hex-tourney bridge --protocol python agent.py",
                            "play b c3\ngenmove w\nclear_board\ngenmove b\n");
    EXPECT_THAT(ran.out, ContainsRegex("\\? .*raised IndexError(.|\n)*= a1\n"));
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

} // namespace
} // namespace hexarena::test
