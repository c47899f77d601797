// A format and an executor that the product does not know, and that need no change to it.

#include "lib/base/settings/setting.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/interface/tournament.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/scripted_executor.hpp"

namespace hexarena {

namespace test {
namespace {

/// The holder of the hill meets each challenger in turn, and keeps it unless it loses the match.
/// The key `laps` lets everyone challenge several times.
class KingOfTheHill final : public Format {
public:
    KingOfTheHill()
        : Format({.name = "king",
                  .ranking = "Ranked by who held the hill last.",
                  .has_rounds = true}) {}

    Settings settings() override {
        return {{.key = "laps",
                 .description = "How often each player challenges",
                 .value = as_whole(laps_, 1),
                 .stored = true}};
    }

    Plan plan(const Ledger& ledger) override {
        Plan plan;
        PlayerId king = ledger.lineup.front();
        const int players = static_cast<int>(ledger.lineup.size());
        for (int turn = 1; turn < laps_ * players; ++turn) {
            const PlayerId challenger = ledger.lineup[turn % players];
            if (challenger == king) {
                continue;
            }
            const Match match = ledger.as_planned(
                plan.encounters.emplace_back(Encounter{turn - 1, king, challenger, games}));
            const MatchScore score = score_match(match, *this, ledger.roster());
            if (score.open > 0) {
                break;
            }
            king = score.sides[1].points() > score.sides[0].points() ? challenger : king;
            plan.reach[king] = turn;
        }
        return plan;
    }

    RankingKey ranking_key(const Standing& line) const override { return {1.0 * line.reach}; }

    RoundsLayout rounds_layout(const EventStandings& event) const override {
        return event.listed_rounds("Challenges", "Challenge");
    }

private:
    int laps_ = 1;
};

} // namespace

// The players' strengths are their names, so 3 takes the hill, and 2 has the most wins before that.
TEST(NewFormat, IsRunResumedAndReported) {
    const Sandbox box;
    const auto play = [&](int laps, std::size_t most_games) {
        const std::string text = fmt::format(
            R"({{"format": "king", "laps": {}, "report": "t.html", "defaults": {{"command": "true"}},
            "engines": [{{"name": "2"}}, {{"name": "0"}}, {{"name": "1"}}, {{"name": "3"}}]}})",
            laps);
        const auto answer = [](const GameJob& job) {
            const bool is_first_stronger =
                job.entrants[Seat::first].engine.name > job.entrants[Seat::second].engine.name;
            return std::vector{won_by(is_first_stronger ? Seat::first : Seat::second, job)};
        };
        RunObserver nobody;
        return Tournament(parse_config(text, box / "t.json"),
                          {.database = box / "t.db",
                           .executors = ScriptedExecutor(answer, 2, most_games).as_only_kind()})
            .play(nobody);
    };
    EXPECT_THAT(play(1, 3).champions, IsEmpty());

    const TournamentStatus status = play(1, 100);
    EXPECT_EQ(status.games_played, 6);
    EXPECT_THAT(conclusions(status), Contains("Champion: 3."));
    EXPECT_GT(status.standings[1].wins, status.standings[0].wins);
    EXPECT_EQ(status_json(status)["format"], "king");
    EXPECT_THAT(to_text(rounds_table(status)),
                ContainsRegex("Challenge +Player(.|\n)* 3 +2 +0-2 +3 +3"));
    EXPECT_THAT(box.read("t.html"),
                AllOf(HasSubstr("who held the hill last"), HasSubstr("Challenge 3")));

    EXPECT_EQ(play(2, 100).games_played, 12);
    EXPECT_THAT(tournament_schema(executor_schema()),
                HasSubstr("How often each player challenges"));
}

} // namespace test

// It takes the place of lib/event/formats/registry.cpp.
const std::vector<AnyFormat>& all_formats() {
    static const std::vector<AnyFormat> formats{test::KingOfTheHill()};
    return formats;
}

} // namespace hexarena
