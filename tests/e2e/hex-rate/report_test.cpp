#include "tests/e2e/hex-rate/in_browser.hpp"
#include "tests/support/json_output.hpp"
#include "tests/support/result_files.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena::test {
namespace {

const std::string name_of_markup =
    "</script><!--<img src=x onerror=\"console.log(1)\">&amp;{{data}}</title></noscript>";

std::string small_game(const std::string& first, const std::string& second,
                       const std::vector<std::string>& moves, const std::string& winner) {
    const json game{{"columns", 3},
                    {"rows", 3},
                    {"first", first},
                    {"second", second},
                    {"moves", moves},
                    {"winner", winner},
                    {"reason", moves.size() == 6 ? "connection" : "resignation"}};
    return game.dump() + '\n';
}

std::string small_league() {
    return small_game("ada", name_of_markup, {"b1", "swap", "a1", "b2", "b1", "c2"}, "second") +
           small_game(name_of_markup, "ada", {"b2"}, "first") +
           small_game("ada", name_of_markup, {"b2"}, "first") +
           small_game("cy", "ada", {"b2"}, "first") +
           small_game("ada", "cy", {"b2", "a1"}, "second") +
           small_game("cy", "ada", {"b2", "a1", "c1"}, "first") +
           small_game("cy", name_of_markup, {"b2"}, "first") +
           small_game(name_of_markup, "cy", {"b2", "a1"}, "second");
}

void play_sprt_tournament(const Sandbox& box) {
    box.write("sprt.json", R"({"format": "sprt", "sprt": {"elo0": 0, "elo1": 100}, "board": 5,
        "engines": [{"name": "greedy", "command": ["hex-engine", "--level", "greedy"]},
                    {"name": "random", "command": ["hex-engine", "--level", "random"]}]})");
    const Ran ran = box.run("hex-tourney run sprt.json --db sprt.db");
    ASSERT_EQ(ran.status, 0) << ran.err;
}

} // namespace

class ReportPage : public InBrowser {};
INSTANTIATE_TEST_SUITE_P(In, ReportPage, testing::ValuesIn(browser_names), InBrowser::name);

TEST_P(ReportPage, Works) {
    const Sandbox box;
    box.write("small.jsonl", small_league());
    Random random(1);
    write_csv(box / "large.csv",
              SimulatedPool::normal(1000, random).play_neighbours(100'000, 50, random));
    play_sprt_tournament(box);
    const std::string markup = shell_word(name_of_markup);
    const Ran wrote =
        box.run("hex-rate report small.jsonl --keep-unplayed -o small.html --title " + markup +
                " && hex-rate report large.csv -o large.html"
                " && hex-rate report sprt.db -o sprt.html");
    ASSERT_EQ(wrote.status, 0) << wrote.err;
    EXPECT_LT(std::filesystem::file_size(box / "large.html"), 15'000'000U);

    const Ran drove = drive(box, "drive_report.mjs", markup);
    ASSERT_EQ(drove.status, 0) << drove.out << drove.err;
    for (const std::string offered : {"offered.sgf", "offered.url"}) {
        EXPECT_THAT(box.run("hex-record convert --to jsonl " + offered).out,
                    HasSubstr(R"(["b1","swap","a1","b2","b1","c2"],"winner":"second")"));
    }
}

TEST(Report, AndSprtTakeTheTestFromTheDatabase) {
    const Sandbox box;
    play_sprt_tournament(box);
    const auto result = rate_json(box, "sprt sprt.db");
    EXPECT_EQ(result["tested"], "greedy");
    EXPECT_EQ(result["elo1"], 100);
    EXPECT_EQ(result["verdict"], "H1");
    EXPECT_EQ(rate_json(box, "table sprt.db")["pairs"], result["all_pairs"]);

    // A live report is first written before any game has ended.
    ASSERT_EQ(box.run("hex-rate report sprt.db --player nobody -o empty.html").status, 0);
    EXPECT_THAT(box.read("empty.html"), HasSubstr("No games to rate."));
}

TEST(Report, MayLieAmongItsSourcesButReplacesNoneOfThem) {
    const Sandbox box;
    box.write("club/small.jsonl", small_league());
    const std::string table = box.run("hex-rate table club").out;
    for (int edition = 0; edition < 2; ++edition) {
        EXPECT_EQ(box.run("hex-rate report club -o club/index.html").status, 0);
    }
    EXPECT_EQ(box.run("hex-rate table club").out, table);
    EXPECT_EQ(box.run("hex-rate report club -o club/small.jsonl").status, 2);
    EXPECT_EQ(box.read("club/small.jsonl"), small_league());
}

TEST(Report, NeverSpoilsASourceOrAnEarlierPage) {
    const Sandbox box;
    box.write("small.jsonl", small_league());
    box.write("page.html", "earlier");
    EXPECT_EQ(box.run("hex-rate report small.jsonl -o ./small.jsonl").status, 2);
    EXPECT_EQ(box.run("hex-rate report small.jsonl -o page.html --anchor nobody=0").status, 2);
    EXPECT_EQ(box.read("small.jsonl"), small_league());
    EXPECT_EQ(box.read("page.html"), "earlier");
}

} // namespace hexarena::test
