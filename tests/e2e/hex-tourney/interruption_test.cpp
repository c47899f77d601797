#include <numeric>

#include "lib/base/core/random.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

constexpr double move_seconds = 0.1;
constexpr double main_time = 600;

std::vector<std::string> words_of(const std::vector<Move>& moves) {
    const std::string text = to_string(moves);
    const std::vector<std::string_view> words = split_words(text);
    return {words.begin(), words.end()};
}

/// All that a database holds of play, in finished games and unfinished ones.
struct SavedPlay {
    std::map<std::size_t, std::vector<std::string>> moves; ///< By game number.
    int move_count = 0;
    double charged = 0;

    SavedPlay() = default;

    explicit SavedPlay(const League& league) {
        for (const GameRecord& game : league.games()) {
            add(moves.size() + 1, words_of(game.moves));
            charged = std::accumulate(game.seconds.begin(), game.seconds.end(), charged);
        }
        const json status = status_of(league);
        for (const json& game : status["playing"]) {
            add(game["game"], game["moves"]);
            const std::vector<double> clocks = game["clocks"];
            charged += 2 * main_time - clocks.at(0) - clocks.at(1);
        }
    }

    void add(std::size_t game, const std::vector<std::string>& played) {
        moves[game] = played;
        move_count += static_cast<int>(played.size());
    }
};

void expect_no_move_taken_back(const SavedPlay& before, const SavedPlay& after) {
    for (const auto& [game, moves] : before.moves) {
        std::vector<std::string> start = after.moves.at(game);
        start.resize(moves.size());
        EXPECT_EQ(start, moves) << "in game " << game;
    }
}

/// Kills a run once a game is saved with five moves, and returns the moves saved. One engine must
/// have `hold=4`, so that the game cannot end first.
std::vector<std::string> kill_in_a_game(const League& league) {
    league.write("held", "");
    league.play_while(R"(await 'saved_moves 5'; kill -KILL $manager; wait $manager; rm held)");
    return status_of(league)["playing"].at(0)["moves"];
}

std::vector<std::string> start_of_first_game(const League& league, std::size_t length) {
    std::vector<std::string> moves = words_of(league.games().at(0).moves);
    moves.resize(length);
    return moves;
}

const std::string one_game = R"("board": 4, "games": 1, "time": 60, "openings": "none")";

} // namespace

TEST(Interruption, FiftyKillsLoseAtMostASecondEachOfMovesAndClocks) {
    const std::string slow = fmt::format("sleep={} log=asked mark=pids swaps=swap", move_seconds);
    const League league(
        fmt::format(R"("board": 8, "games": 100, "openings": "none", "time": {})", main_time),
        {fake("a", slow), fake("b", slow + " habits=benzene")});
    Random random(1);
    SavedPlay before;
    int most_lost = 0;
    double most_given_back = 0;
    for (int kill = 0; kill < 50; ++kill) {
        league.play_while(fmt::format(
            "await 'grep -qs genmove asked'; sleep {:.3f}; kill -KILL $manager; wait $manager",
            1.8 * random.unit() * random.unit()));
        ASSERT_EQ(league.survivors("pids"), 0);
        // The move that was being thought about counts as lost too.
        const int asked = count_of(league.read("asked"), "genmove");
        league.run("rm asked pids");
        const SavedPlay after(league);
        expect_no_move_taken_back(before, after);
        EXPECT_GE(after.charged, before.charged - 0.01);
        most_lost = std::max(most_lost, asked - (after.move_count - before.move_count));
        most_given_back =
            std::max(most_given_back, asked * move_seconds - (after.charged - before.charged));
        before = after;
    }
    fmt::print("Of {} moves, one kill lost at most {}, and gave back at most {:.2f} s.\n",
               before.move_count, most_lost, most_given_back);
    EXPECT_LE(most_lost * move_seconds, 1);
    EXPECT_LE(most_given_back, 1);

    league.play_while("await 'grep -qs genmove asked'; kill -INT $manager; wait $manager");
    expect_no_move_taken_back(before, SavedPlay(league));
    EXPECT_THAT(league.games(), AllOf(SizeIs(testing::Ge(2)), Each(EndsBy(Reason::connection))));
    EXPECT_THAT(league.run("hex-record validate t.db"), ExitsWith(0));
    EXPECT_GE(count_of(events_of(league), "and goes on from there"), 20);
}

TEST(Interruption, TheTimeOfAnUnfinishedMoveStaysSpent) {
    const League league(one_game, {fake("a", "sleep=600"), fake("b")});
    league.play_while(
        R"(await 'status | grep -q "\"thinking\":[1-9]"'; kill -KILL $manager; wait)");
    const json status = status_of(league);
    EXPECT_EQ(status["state"], "stopped");
    EXPECT_EQ(status["playing"].at(0)["interrupted"], true);
    const double clock = status["playing"][0]["clocks"][0];
    EXPECT_LE(clock, 59);

    league.play_while(R"(await 'status | grep -q "\"interrupted\":false"'; kill $manager; wait)");
    EXPECT_LE(status_of(league)["playing"].at(0)["clocks"][0], clock);
}

TEST(Interruption, AGameGoesOnUnlessItHasToBeReplayedAndEitherIsRecorded) {
    // A move during all of which the manager was stalled would take no time, so moves are long.
    const std::string a = fake("a", "hold=4 sleep=0.25 swaps=swap");
    const std::string b = fake("b", "sleep=0.25 swaps=swap");
    const std::map<std::string, std::string> events{
        {"", "and goes on from there."},
        {R"(, "restart": true, "on_interruption": "resume")", "and goes on from there."},
        {R"(, "restart": true)", "is replayed, since engines that start afresh for each game"},
        {R"(, "on_interruption": "replay")", "is replayed, since interrupted games begin again"}};
    for (const auto& [keys, event] : events) {
        const League league(one_game + keys, {a, b});
        const std::vector<std::string> saved = kill_in_a_game(league);
        const Ran ran = league.play("--log log");
        EXPECT_THAT(ran, ExitsWith(0));
        const std::string start = fmt::format("Game 1: a - b: interrupted after {}", saved.size());
        for (const std::string& text : {ran.err, events_of(league)}) {
            EXPECT_THAT(text, AllOf(HasSubstr(start), HasSubstr(event)));
        }
        const GameRecord game = league.games().at(0);
        EXPECT_THAT(game, EndsBy(Reason::connection));
        EXPECT_EQ(start_of_first_game(league, saved.size()), saved);
        EXPECT_EQ(count_of(league.read("log"), "> genmove"),
                  game.moves.size() - (event.starts_with("and goes on") ? saved.size() : 0));
        EXPECT_THAT(game.seconds, Each(testing::Gt(0)));
        EXPECT_THAT(status_of(league)["playing"], IsEmpty());
    }
}

TEST(Interruption, AChangedEngineTakesOverNoGameUnaskedOrWithAnotherClock) {
    for (const auto& [keys, flags] : {std::pair("", ""),
                                      {R"("reconnect": 5)", "--replay-changed"},
                                      {R"("time": 70)", "--accept-changes"}}) {
        const League league(one_game, {fake("a", "hold=4"), fake("b")});
        kill_in_a_game(league);
        league.configure(one_game, {fake("a", "", keys), fake("b")});
        EXPECT_THAT(league.play(flags), ExitsWith(0));
        EXPECT_THAT(events_of(league), HasSubstr("an engine have changed. Its moves were: "));
    }
}

TEST(Interruption, AnEngineThatCannotBeSetToThePositionDoesNotLoseByIt) {
    // It refuses to be told of a move of its own colour.
    const League league(one_game, {entry("a", "sh a.sh"), fake("b", "hold=4")});
    league.write("a.sh", "sed -u '/^genmove/h; /^play b/{x;/./{x;b};x;s/.*/no/}' | fake-engine");
    kill_in_a_game(league);
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), ElementsAre(EndsBy(Reason::connection)));
    EXPECT_THAT(events_of(league), HasSubstr("an engine failed to go on from the saved moves"));
}

TEST(Interruption, TheLogIsWrittenAsTheGameGoesAndHasEachLineOnce) {
    const League league(one_game + R"(, "log": "log")", {fake("a", "hold=4"), fake("b")});
    league.write("held", "");
    const Ran ran =
        league.play_while("await 'grep -qs genmove log'; cat log; rm held; wait $manager");
    EXPECT_THAT(ran.out, StartsWith("# Game 1: a - b: in progress\n"));
    EXPECT_THAT(ran.out, Not(HasSubstr("wins")));
    EXPECT_EQ(count_of(league.read("log"), "> genmove"), league.games().at(0).moves.size());
    EXPECT_THAT(league.read("log"), HasSubstr("wins"));
}

} // namespace hexarena::test
