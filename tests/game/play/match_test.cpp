#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "lib/game/play/match.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// What one entrant's players were asked to do.
struct PlayerLog {
    int players_made = 0;
    std::vector<double> main_times; ///< One for each game.
    std::vector<double> limits;     ///< One for each turn.
};

enum class Behaviour { resigns, crashes, fails_to_prepare, meets_our_error };

class LoggingPlayer : public Player {
public:
    LoggingPlayer(PlayerLog& log, Behaviour behaviour) : log_(log), behaviour_(behaviour) {
        ++log.players_made;
    }

    void prepare(const Rules&, const TimeControl& control) override {
        if (behaviour_ == Behaviour::fails_to_prepare) {
            throw PlayerFault(Reason::crash, "did not start");
        }
        log_.main_times.push_back(control.main.count());
    }

    Choice choose(const Turn& turn) override {
        log_.limits.push_back(turn.limit.count());
        if (behaviour_ == Behaviour::crashes) {
            throw PlayerFault(Reason::crash, "exited");
        }
        if (behaviour_ == Behaviour::meets_our_error) {
            throw std::logic_error("not the player's fault");
        }
        return {};
    }

private:
    PlayerLog& log_;
    Behaviour behaviour_;
};

/// Bo always resigns at the first turn, and Ada behaves as the test says.
class Match : public testing::Test {
protected:
    /// One text for each game: its name, pair, players, dictated moves, winner and reason.
    std::vector<std::string> play(const MatchSettings& settings,
                                  Behaviour ada_does = Behaviour::resigns) {
        std::vector<std::string> games;
        play_match(
            settings,
            {{{"ada", [&] { return std::make_unique<LoggingPlayer>(ada, ada_does); }},
              {"bo", [&] { return std::make_unique<LoggingPlayer>(bo, Behaviour::resigns); }}}},
            [&](const GameRecord& game) {
                EXPECT_EQ(game.opening_length, std::ssize(game.moves));
                games.push_back(game.name + '/' + game.pair + ' ' + game.players[Seat::first] +
                                '-' + game.players[Seat::second] + " [" + to_string(game.moves) +
                                "] " + game.players[game.result.value().winner] + ' ' +
                                std::string(name_of(game.result->reason)));
            });
        return games;
    }

    PlayerLog ada;
    PlayerLog bo;
};

TEST_F(Match, EachOpeningIsPlayedFromBothSeatsAndTheListStartsAgain) {
    EXPECT_THAT(play({.games = 5, .openings = {parse_moves("a1"), parse_moves("b2 c3")}}),
                ElementsAre("1/1 ada-bo [a1] ada resignation", "2/1 bo-ada [a1] bo resignation",
                            "3/2 ada-bo [b2 c3] bo resignation",
                            "4/2 bo-ada [b2 c3] ada resignation",
                            "5/3 ada-bo [a1] ada resignation"));
    EXPECT_EQ(ada.players_made, 1);
    EXPECT_EQ(bo.players_made, 1);
}

TEST_F(Match, WithoutAListEveryGameHasTheOpeningOfTheTerms) {
    EXPECT_THAT(play({.terms = {.opening = parse_moves("c2")}}),
                ElementsAre("1/1 ada-bo [c2] ada resignation", "2/1 bo-ada [c2] bo resignation"));
}

TEST_F(Match, ClocksAndTimeoutsStayWithTheirEntrants) {
    MatchSettings settings{.games = 4, .openings = {{}, parse_moves("a1")}};
    settings.terms.time = {{{{.main = Seconds(100)}, {.main = Seconds(200)}}}};
    settings.terms.move_timeout = {{Seconds(1), Seconds(2)}};
    play(settings);
    EXPECT_THAT(ada.main_times, ElementsAre(100, 100, 100, 100));
    EXPECT_THAT(bo.main_times, ElementsAre(200, 200, 200, 200));
    EXPECT_THAT(ada.limits, ElementsAre(1, 1));
    EXPECT_THAT(bo.limits, ElementsAre(2, 2));
}

TEST_F(Match, OnlyThePlayerAtFaultIsMadeAgain) {
    EXPECT_THAT(play({.games = 5, .openings = {{}, parse_moves("a1")}}, Behaviour::crashes),
                ElementsAre("1/1 ada-bo [] bo crash", "2/1 bo-ada [] ada resignation",
                            "3/2 ada-bo [a1] ada resignation", "4/2 bo-ada [a1] bo crash",
                            "5/3 ada-bo [] bo crash"));
    EXPECT_EQ(ada.players_made, 3);
    EXPECT_EQ(bo.players_made, 1);
}

TEST_F(Match, AFailureToPrepareOrAnErrorOfOursEndsTheMatch) {
    EXPECT_THROW(play({}, Behaviour::fails_to_prepare), PlayerFault);
    EXPECT_THROW(play({}, Behaviour::meets_our_error), std::logic_error);
}

} // namespace
} // namespace hexarena
