#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/engines/gtp/board_and_clock_commands.hpp"
#include "lib/engines/gtp/engine.hpp"
#include "lib/engines/protocols.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// Accepts every command, and answers some from a script. Notes each write.
class ScriptedChannel : public Channel {
public:
    ScriptedChannel(std::map<std::string, std::string>& answers, std::vector<std::string>& writes)
        : answers_(answers), writes_(writes) {}

    bool send(std::string_view bytes, Deadline&) override {
        writes_.emplace_back(trim(bytes));
        for (const std::string_view line : split(trim(bytes), '\n')) {
            unread_ += "= " + answers_[std::string(split_words(line).front())] + "\n\n";
        }
        return true;
    }
    std::optional<std::string_view> receive(Deadline&) override {
        return read_ = std::exchange(unread_, {});
    }
    std::optional<std::string> finish(Seconds) override { return "ended"; }
    std::string error_tail() override { return ""; }

private:
    std::map<std::string, std::string>& answers_;
    std::vector<std::string>& writes_;
    std::string unread_;
    std::string read_;
};

class Dialogue {
public:
    Dialogue(const std::string& name, const std::string& commands, Rules rules = {},
             const char* time = "none", const EngineSpec& spec = {},
             std::map<std::string, std::string> answers = {})
        : answers_(std::move(answers)), rules_(rules), clock_(parse_time_control(time)),
          engine_(std::make_unique<ScriptedChannel>(answers_, writes), spec) {
        answers_.insert({{"name", name}, {"list_commands", commands}});
        engine_.prepare(rules_, clock_.control());
        writes.erase(writes.begin(), writes.begin() + 3);
    }

    void spend(double seconds) { clock_.charge(Seconds(seconds)); }

    /// Our reading of the engine's `answer` after these moves.
    std::string ask(std::string_view moves, const std::string& answer) {
        writes.clear();
        answers_["genmove"] = answer;
        answers_["kata-genmove_analyze"] = "\nplay " + answer;
        return to_string(
            engine_.choose({Game(rules_, parse_moves(moves)), clock_, forever}).move.value());
    }

    /// The evaluation that comes with the engine's move, as text.
    std::string evaluate(std::string_view moves,
                         const std::map<std::string, std::string>& answers) {
        writes.clear();
        answers_ = answers;
        return evaluation_text(
            engine_.choose({Game(rules_, parse_moves(moves)), clock_, forever, true}).evaluation);
    }

    std::vector<std::string> writes;

private:
    std::map<std::string, std::string> answers_;
    Rules rules_;
    Clock clock_;
    Engine engine_;
};

TEST(Engine, SendsAMoveAndTheQuestionTogetherOnlyWithoutAClock) {
    Dialogue untimed("x", "");
    untimed.ask("c2", "f6");
    EXPECT_THAT(untimed.writes, ElementsAre("play b c2\ngenmove w"));

    Dialogue timed("x", "time_settings time_left", {}, "90.7+2");
    EXPECT_THAT(timed.writes, ElementsAre("boardsize 11\nclear_board\ntime_settings 90 0 0"));
    timed.ask("c2", "f6");
    EXPECT_THAT(timed.writes, ElementsAre("play b c2\ntime_left w 90 0", "genmove w"));
}

TEST(Engine, KeepsTheLegalPartOfAMainLineAndNoImpossibleWinRate) {
    Dialogue engine("x", "hexarena-evaluation");
    EXPECT_EQ(engine.evaluate("c2", {{"genmove", "f6"},
                                     {"hexarena-evaluation", "winrate 0.25 visits 9 pv f6 a1 c2"}}),
              "0.25 9 f6 a1");
    EXPECT_EQ(
        engine.evaluate("c2 f6 a1", {{"genmove", "b1"}, {"hexarena-evaluation", "winrate 7"}}),
        "-");
}

TEST(Engine, DoesNotTakeAnEarlierSearchOfMoHexForThePresentOne) {
    Dialogue mohex("MoHex", "param_mohex mohex-search-statistics");
    const std::pair<std::string, std::string> statistics{
        "mohex-search-statistics", "Count 1.2e+06\nScore 0.61\nSequence f6 g4"};
    EXPECT_EQ(mohex.evaluate("c2", {{"genmove", "f6"}, statistics}), "0.61 1200000 f6 g4");
    EXPECT_EQ(mohex.evaluate("c2 f6 a1", {{"genmove", "b1"}, statistics}), "-");
}

TEST(Engine, AsksKataHexForItsMoveAndItsAnalysisTogether) {
    Dialogue kata("KataHex", "kata-genmove_analyze");
    const std::string analysis = "\ninfo move f6 visits 2 winrate 0.1 order 0 pv f6"
                                 "\ninfo move e5 visits 30 winrate 0.5 order 1 pv e5 a1 "
                                 "info move f6 visits 70 winrate 0.75 order 0 pv f6 g4\nplay f6";
    EXPECT_EQ(kata.evaluate("c2", {{"kata-genmove_analyze", analysis}}), "0.75 100 f6 g4");
    EXPECT_THAT(kata.writes, ElementsAre("play b c2\nkata-genmove_analyze w"));
}

TEST(Engine, ShowsASwapToAPlainEngineAsAReflectedWhiteStone) {
    Dialogue plain("x", "", {.size = {5, 3}});
    EXPECT_EQ(plain.ask("e2 swap", "a5"), "a5");
    EXPECT_THAT(plain.writes, ElementsAre("boardsize 3 5\nclear_board\nplay w b5", "genmove b"));
}

TEST(Engine, DoesNotRelyOnWhatAPlainEngineMeantByItsSwap) {
    Dialogue plain("x", "");
    EXPECT_EQ(plain.ask("c2", "SWAP-SIDES"), "swap");
    plain.ask("c2 swap f7", "a1");
    EXPECT_THAT(plain.writes, ElementsAre("clear_board\nplay w b3\nplay b f7", "genmove w"));
}

TEST(Engine, BenzeneFacesASwapAsASideSwapAndKeepsItsOwnClock) {
    Dialogue mohex("MoHex", "param_mohex", {}, "9.5", {.setup = {"param_mohex max_games 9"}});
    EXPECT_THAT(
        mohex.writes,
        ElementsAre(
            "param_mohex use_time_management 1", "param_mohex max_games 9",
            "boardsize 11\nclear_board\nparam_game allow_swap 1\nparam_game game_time 9.5"));
    EXPECT_EQ(mohex.ask("c2 swap", "g6"), "f7");
    EXPECT_THAT(mohex.writes,
                ElementsAre("play b c2\nplay w swap-pieces\ntime_left w 9.5", "genmove w"));
}

TEST(Engine, MoHexGetsOnlyThePlayoutsAndTheTableThatFitItsTime) {
    Dialogue mohex(
        "MoHex", "param_mohex mohex-search-statistics", {}, "1/move", {},
        {{"param_mohex", "max_games 99999 fillin_map_bits 16 knowledge_threshold \"256\""},
         {"mohex-search-statistics", "Count 200\n \nGames/s 10000"}});
    mohex.ask("", "f6");
    EXPECT_THAT(mohex.writes, ElementsAre("time_left b 1\nparam_mohex max_games 2100", "genmove b",
                                          "mohex-search-statistics"));
    Dialogue limited(
        "MoHex", "param_mohex mohex-search-statistics", {}, "1/move", {},
        {{"param_mohex", "max_games 50 fillin_map_bits 16 knowledge_threshold \"256\""}});
    EXPECT_THAT(limited.writes, Contains("param_mohex fillin_map_bits 10\ngenmove b"));
    limited.ask("", "f6");
    EXPECT_EQ(limited.writes.front(), "time_left b 1");
}

TEST(Engine, KataGoIsAskedNotToPass) {
    Dialogue katago("KataGo", "kata-genmove_analyze");
    EXPECT_EQ(katago.ask("", "B22"), "a1");
    EXPECT_THAT(katago.writes, ElementsAre("kata-genmove_analyze b avoid b pass 1"));
}

TEST(Engine, IsToldOfTheByoyomiPeriodWhenItsMainTimeRoundsToNothing) {
    Dialogue engine("x", "time_settings time_left", {}, "2+30/move");
    engine.spend(1.5);
    engine.ask("", "f6");
    EXPECT_EQ(engine.writes.front(), "time_left b 30 1");
}

TEST(Engine, OpenSpielKeepsItsOwnSwap) {
    Dialogue engine("open_spiel", "game", {.size = {5, 5}}, "none", {},
                    {{"game", "hex(board_size=11,swap=true)"}});
    EXPECT_THAT(engine.writes, Contains(HasSubstr("game hex(board_size=5,swap=true)")));
    engine.ask("c2 swap", "a1");
    EXPECT_THAT(engine.writes, Contains(HasSubstr("play w swap")));
}

TEST(Engine, BenzenesOwnSwapIsASideSwap) {
    Dialogue wolve("Wolve", "");
    EXPECT_EQ(wolve.ask("c2", "swap-pieces"), "swap");
    EXPECT_EQ(wolve.ask("c2 swap f7", "a3"), "c1");
    EXPECT_THAT(wolve.writes, ElementsAre("play w g6\ngenmove b"));
}

TEST(Engine, TellsEachClockInTheEnginesTerms) {
    const std::string standard = "time_settings time_left";
    EXPECT_THAT(Dialogue("x", standard, {}, "5/move").writes[0], EndsWith("time_settings 0 5 1"));
    EXPECT_THAT(Dialogue("x", standard, {}, "0.2/move").writes[0], EndsWith("time_settings 0 1 1"));
    EXPECT_THAT(Dialogue("x", standard, {}, "60+30/5").writes[0],
                EndsWith("time_settings 60 30 5"));
    EXPECT_THAT(Dialogue("x", "", {}, "60").writes[0], EndsWith("clear_board"));
    EXPECT_THAT(Dialogue("KataHex", "kata-time_settings", {}, "60+0.5").writes[0],
                EndsWith("kata-time_settings fischer 60 0.5"));
}

TEST(Engine, TheDialectCanBeOverridden) {
    Dialogue renamed("KataGo", "", {}, "none", {.dialect = {.base = "katahex", .pipeline = false}});
    renamed.ask("a1", "a2");
    EXPECT_THAT(renamed.writes, ElementsAre("play b a1", "genmove w"));
}

TEST(Engine, AnExtraReplyIsAFaultAndNeverAMove) {
    Dialogue talkative("x", "");
    talkative.ask("", "a1\n\n= b2");
    EXPECT_THAT([&] { talkative.ask("a1 c3", "d4"); },
                ThrowsMessage<PlayerFault>("wrote \"= b2\" unasked"));
}

TEST(Vertex, TheDoubledGridIsUpstreamKataGos) {
    EXPECT_EQ(to_vertex({0, 0}, CellGrid::doubled, {}), "B22");
    EXPECT_EQ(to_vertex({0, 6}, CellGrid::doubled, {}), "H10");
    EXPECT_EQ(to_vertex({7, 10}, CellGrid::doubled, {}), "AA2");
    EXPECT_FALSE(parse_vertex("C22", CellGrid::doubled, {}));
    EXPECT_FALSE(parse_vertex("B21", CellGrid::doubled, {}));
    const BoardSize size{63, 62};
    for (const Cell cell : Board(size).empty_cells()) {
        ASSERT_EQ(parse_vertex(to_vertex(cell, CellGrid::doubled, size), CellGrid::doubled, size),
                  cell);
    }
}

TEST(EngineSpec, EachSeedMarkBecomesA31BitNumber) {
    EXPECT_THAT(with_seed({.arguments = {"e", "--seed={seed},{seed}"}}, ~0ULL).arguments,
                ElementsAre("e", "--seed=2147483647,2147483647"));
}

TEST(Protocols, AnUnknownOneIsRefusedWithTheChoices) {
    const EngineSpec spec{.name = "ada", .protocol = "uci"};
    const auto is_refused = ThrowsMessage<UsageError>(
        HasSubstr(R"(the engine "ada" has the unknown protocol "uci"; the choices are gtp)"));
    EXPECT_THAT([&] { require_known_protocol(spec); }, is_refused);
    EXPECT_THAT([&] { start_engine(spec); }, is_refused);
}

TEST(Protocols, TheDefaultIsGtp) {
    // It answers every command, `name` included, with the seed that it was given.
    const EngineSpec spec{
        .name = "ada",
        .launch = {
            .arguments = {"/bin/sh", "-c", R"(while read -r _; do printf '= {seed}\n\n'; done)"}}};
    const auto engine = start_engine(spec, 42);
    engine->prepare({}, {});
    EXPECT_EQ(engine->identity().name, "42");
    EXPECT_EQ(engine->identity().dialect, "gtp");
}

} // namespace
} // namespace hexarena
