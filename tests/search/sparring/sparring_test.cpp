#include "lib/base/core/ascii.hpp"
#include "lib/game/rules/cell.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/search/first_moves.hpp"
#include "lib/search/solver.hpp"
#include "lib/search/sparring/gtp_engine.hpp"
#include "lib/search/sparring/sparring_player.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

constexpr std::array all_levels{Level::random, Level::greedy, Level::mcts};

class Controller {
public:
    explicit Controller(Level level = Level::mcts, std::uint64_t seed = 1, int playouts = 300)
        : engine_({.strength = {level, playouts}, .seed = seed}) {}

    /// Sends commands separated by semicolons, and returns the last reply; a success without `=`.
    std::string operator()(std::string_view commands) {
        std::string reply;
        for (const std::string_view line : split(commands, ';')) {
            EXPECT_THAT(reply, Not(StartsWith("?"))) << "before " << line;
            reader_.feed(std::string(line) + '\n');
            reply.clear();
            engine_.answer(reader_.next().value(), reply);
        }
        return std::string(trim(std::string_view(reply).substr(reply.starts_with('=') ? 1 : 0)));
    }

private:
    GtpEngine engine_;
    gtp::CommandReader reader_;
};

/// `Game` throws if a move is illegal.
Game play_match_game(PerSeat<Controller*> players, const Rules& rules) {
    for (Controller* player : players.values) {
        (*player)("boardsize " + std::to_string(rules.size.columns) + ' ' +
                  std::to_string(rules.size.rows) + ";clear_board;hexarena-rules " +
                  (rules.swap ? "swap " : "") + to_string(rules.variant));
    }
    Game game(rules);
    while (!game.is_over()) {
        const Seat seat = game.seat_to_move();
        const std::string colour(name_of(game.colour_to_move()));
        const std::string word = (*players[seat])("genmove " + colour);
        game.play(word == "swap-pieces" ? Move::swap() : parse_move(word).value());
        EXPECT_EQ(
            (*players[other(seat)])(std::string("play ").append(colour).append(" ").append(word)),
            "");
    }
    return game;
}

int wins_in_twenty(Controller& player, Controller& opponent, const Rules& rules) {
    int wins = 0;
    for (int pair = 0; pair < 10; ++pair) {
        wins += play_match_game({{&player, &opponent}}, rules).winner() == Seat::first ? 1 : 0;
        wins += play_match_game({{&opponent, &player}}, rules).winner() == Seat::second ? 1 : 0;
    }
    return wins;
}

TEST(GtpEngine, EachLevelBeatsTheOneBelow) {
    Controller random(Level::random);
    Controller greedy(Level::greedy);
    Controller mcts(Level::mcts, 1, 2000);
    for (const Variant& variant : {Variant{}, Variant{.free_sides = true}, Variant{.stones = 16}}) {
        const Rules rules{{7, 7}, true, variant};
        EXPECT_GE(wins_in_twenty(greedy, random, rules), 19) << to_string(variant);
        EXPECT_GE(wins_in_twenty(mcts, greedy, rules), 15) << to_string(variant);
    }
}

TEST(GtpEngine, PlaysLegallyOnEveryShapeAndInEveryVariant) {
    for (const Level level : all_levels) {
        Controller first(level, 1, 40);
        Controller second(level, 2, 40);
        for (const BoardSize size : {BoardSize{1, 1}, {2, 2}, {1, 5}, {5, 1}, {6, 3}, {63, 2}}) {
            for (const auto* words :
                 {"", "beck", "free-sides", "stones=2", "free-sides stones=4"}) {
                const Game game =
                    play_match_game({{&first, &second}}, {size, true, *parse_variant(words)});
                EXPECT_EQ(first(game.moves().size() % 2 == 0 ? "genmove b" : "genmove w"),
                          game.winner() ? "resign" : "pass");
            }
        }
        EXPECT_TRUE(parse_cell(first("boardsize 63;hexarena-rules;play b bk63;genmove w")));
    }
}

TEST(GtpEngine, RepeatsItselfFromASeedAndOnlyThen) {
    for (const Level level : all_levels) {
        const auto moves_from = [&](std::uint64_t seed) {
            Controller first(level, seed);
            Controller second(level, seed + 1);
            return play_match_game({{&first, &second}}, {{8, 8}}).moves();
        };
        EXPECT_EQ(moves_from(1), moves_from(1));
        EXPECT_NE(moves_from(1), moves_from(5));
    }
}

TEST(GtpEngine, SwapsStrongOpeningsOnlyAndOnlyWhenAllowed) {
    for (const Level level : all_levels) {
        Controller engine(level);
        EXPECT_NE(engine("play b f6;genmove w"), "swap-pieces");
        EXPECT_EQ(engine("clear_board;hexarena-rules swap;play b f6;genmove w"), "swap-pieces");
        EXPECT_NE(engine("clear_board;play b a1;genmove w"), "swap-pieces");
        EXPECT_NE(engine("clear_board;hexarena-rules swap beck;play b f6;genmove w"),
                  "swap-pieces");
        EXPECT_THAT(engine("clear_board;genmove b"), AnyOf("a1", "k11"));
    }
}

TEST(GtpEngine, TellsTheSwapsApartByTheColourThatMovesNext) {
    Controller engine;
    const auto empty_after = [&](const std::string& commands) {
        return engine("boardsize 2;play b b1;" + commands + ";all_legal_moves");
    };
    EXPECT_EQ(empty_after("play w swap-pieces;play b a1"), "b1 b2");
    EXPECT_EQ(empty_after("play w SWAP;play b a1"), "b1 b2");
    EXPECT_EQ(empty_after("play w swap-pieces;play w a1"), "a2 b2");
    EXPECT_EQ(empty_after("play w swap-sides;play w a1"), "a2 b2");
    EXPECT_EQ(empty_after("play w swap-pieces;undo"), "a1 a2 b2");
    EXPECT_THAT(engine("play w swap-pieces;play w b1"), StartsWith("? illegal move"));
    EXPECT_EQ(engine("all_legal_moves"), "a1 b1 b2");
    EXPECT_EQ(engine("boardsize 3 1;play b c1;play w swap;clear_board;all_legal_moves"),
              "a1 b1 c1");
}

TEST(GtpEngine, ServesHexGui) {
    Controller engine;
    EXPECT_EQ(engine("name"), "hex-engine");
    EXPECT_THAT(engine("hexgui-analyze_commands"), HasSubstr("/showboard"));
    EXPECT_THAT(engine("boardsize 3 3;play W a2;play white B2;play w pass;reg_genmove w"),
                AnyOf("c1", "c2"));
    EXPECT_EQ(engine("play w c2;final_score"), "W+");
    EXPECT_THAT(engine("showboard"), HasSubstr("[O]"));
    EXPECT_EQ(engine("undo;final_score"), "? cannot score");
    EXPECT_EQ(engine("known_command hexarena-fischer"), "true");
    EXPECT_THAT(engine("list_commands"), HasSubstr("\nhexarena-rules\n"));
}

TEST(GtpEngine, RefusesBadCommandsAndChangesNothing) {
    Controller engine;
    engine("boardsize 2;play b a1;play w b1");
    for (const auto* command :
         {"dance", "play", "play b a1", "play b c1", "play b a0", "play x a2", "play b 7",
          "play w swap", "boardsize 0", "boardsize 64", "boardsize 5 x", "genmove",
          "time_left b nan 0", "time_settings 1 -1 0", "hexarena-rules misere",
          "hexarena-rules stones=0"}) {
        EXPECT_THAT(engine(command), StartsWith("? ")) << command;
    }
    EXPECT_EQ(engine("all_legal_moves"), "a2 b2");
    EXPECT_EQ(engine("undo;undo;undo"), "? cannot undo");
}

TEST(GtpEngine, ConvertsEveryWinThatItHasProven) {
    Controller mcts(Level::mcts, 1, 1000);
    Controller opponent(Level::mcts, 2, 1000);
    for (int number = 0; number < 10; ++number) {
        EXPECT_EQ(play_match_game({{&mcts, &opponent}}, {{5, 5}, false}).winner(), Seat::first);
    }
    EXPECT_THAT(mcts("boardsize 5;play b c3;hexarena-assess w"),
                EndsWith("winrate 0.000 winner black"));
    EXPECT_THAT(mcts("hexarena-rules free-sides;hexarena-assess w"), Not(HasSubstr("winner")));
}

TEST(GtpEngine, AnswersWithNoTimeLeft) {
    GtpEngine engine({});
    std::string output;
    engine.answer({"", "time_left", {"b", "0", "0"}}, output);
    engine.answer({"", "genmove", {"b"}}, output);
    EXPECT_THAT(output, MatchesRegex("= \n\n= [a-k][0-9]+\n\n"));
}

std::string strong_openings(BoardSize size) {
    std::vector<Cell> cells = Board(size).empty_cells();
    std::erase_if(cells, [&](Cell cell) { return !is_strong_opening(cell, {size}); });
    return to_string(cells);
}

TEST(FirstMove, SwapsExactlyTheWinningOpeningsOfTheSolvedBoards) {
    for (const BoardSize size : {BoardSize{2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 6}, {5, 4}, {4, 5}}) {
        Budget budget;
        EXPECT_EQ(strong_openings(size),
                  to_string(solve_every_move(Board(size), Colour::black, budget).winning));
    }
    // From `hex-analyze solve --board 7 --all`, which is too slow to run here.
    EXPECT_EQ(strong_openings({7, 7}), "g1 c2 e2 f2 g2 b3 c3 d3 e3 f3 a4 b4 c4 d4 e4 f4 g4 "
                                       "b5 c5 d5 e5 f5 a6 b6 c6 e6 a7");
}

TimePlan plan_from(const std::vector<std::string>& settings) {
    return time_settings_arguments(settings);
}

TEST(TimePlan, KnowsTheWaysOfSayingNoClock) {
    EXPECT_FALSE(TimePlan().allowance(100));
    EXPECT_FALSE(plan_from({"300", "2", "0"}).allowance(100));
    EXPECT_FALSE(plan_from({"0", "0", "0"}).allowance(100));
    EXPECT_TRUE(plan_from({"300", "0", "0"}).allowance(100));
}

TEST(TimePlan, LastsAGameThatFillsTheBoardDespiteDelays) {
    constexpr double delay = 0.001;
    for (const TimeTerms terms : {TimeTerms{1}, TimeTerms{1, 0.01}, TimeTerms{60, 0.5}}) {
        TimePlan plan(terms);
        double left = terms.main;
        double used = 0;
        for (int empty = 361; empty > 0; empty -= 2) {
            plan.correct(left, 0);
            const double spent = plan.allowance(empty).value() + delay;
            ASSERT_LT(spent + 0.02, left);
            left += terms.increment - spent;
            used += spent;
        }
        EXPECT_GT(used, 0.7 * terms.main);
    }
}

TEST(TimePlan, KeepsItsOwnAccountOfPeriods) {
    TimePlan plan = plan_from({"0", "10", "5"});
    for (int period = 0; period < 3; ++period) {
        double used = 0;
        for (int move = 0; move < 5; ++move) {
            const double spent = plan.allowance(100).value();
            plan.charge(spent);
            used += spent;
        }
        EXPECT_GT(used, 7);
        EXPECT_LT(used, 9.9);
    }
    EXPECT_LT(plan_from({"0", "0.05", "1"}).allowance(100), 0.015);
}

} // namespace
} // namespace hexarena::test
