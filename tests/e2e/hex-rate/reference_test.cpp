#include <iostream>
#include <map>

#include "formats/table/table.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/json_output.hpp"
#include "tests/support/result_files.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena::test {
namespace {

void expect_agreement_with_ordo(const Sandbox& box, const std::filesystem::path& ordo) {
    const Ran ran =
        box.run(shell_word(ordo) + " -q -W -d 0 -a 0 -z 200.242 -N 3 -p pool.pgn -c ordo.csv");
    ASSERT_EQ(ran.status, 0) << ran.err;
    std::map<std::string, double> theirs;
    std::vector<std::string> fields;
    const std::string sheet = box.read("ordo.csv");
    for (const std::string_view line : split(trim(sheet), '\n')) {
        split_csv_row(line, ',', fields);
        theirs[fields.at(1)] = parse_number<double>(fields.at(2)).value_or(0);
    }
    const json ours = rate_json(box, "table pool.pgn --prior 0");
    ASSERT_EQ(ours["players"].size() + 1, theirs.size());
    double worst = 0;
    for (const auto& player : ours["players"]) {
        worst = std::max(worst, std::abs(player["elo"].get<double>() - theirs.at(player["name"])));
    }
    std::cout << "furthest from Ordo: " << worst << " Elo\n";
    EXPECT_LT(worst, 0.1);
}

} // namespace

TEST(Reference, PlainMaximumLikelihoodReproducesThePool) {
    PATH_OR_SKIP(shared, "HEXARENA_SHARED");
    const auto expected = json::parse(read_file(*shared / "reference/pool.expected.json"));
    const auto ours =
        rate_json(Sandbox(), "table --prior 0 " + shell_word(*shared / "reference/pool.csv"));
    EXPECT_EQ(ours["games"], 1500);
    ASSERT_EQ(ours["players"].size(), expected["players"].size());
    for (const char* key : {"elo", "se"}) {
        EXPECT_NEAR(ours["advantage"][key], expected["advantage"][key], 0.01);
        for (std::size_t rank = 0; rank < ours["players"].size(); ++rank) {
            EXPECT_EQ(ours["players"][rank]["name"], expected["players"][rank]["name"]);
            EXPECT_NEAR(ours["players"][rank][key], expected["players"][rank][key], 0.01);
        }
    }
}

TEST(Reference, OrdoAgreesOnThePool) {
    PATH_OR_SKIP(shared, "HEXARENA_SHARED");
    PATH_OR_SKIP(ordo, "HEXARENA_ORDO");
    const std::string sheet = read_file(*shared / "reference/pool.csv");
    const std::vector<std::string_view> lines = split_words(sheet);
    Tally tally;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::vector<std::string_view> names = split(line, ',');
        tally.add_game(parse_number<int>(names[0].substr(1)).value(),
                       parse_number<int>(names[1].substr(1)).value(), names[2] == names[0] ? 1 : 0);
    }
    const Sandbox box;
    write_pgn(box / "pool.pgn", tally);
    expect_agreement_with_ordo(box, *ordo);
}

TEST(Reference, OrdoAgreesOnALargerPool) {
    PATH_OR_SKIP(ordo, "HEXARENA_ORDO");
    Random random(1);
    const Sandbox box;
    write_pgn(box / "pool.pgn",
              SimulatedPool::normal(300, random).play_neighbours(100'000, 15, random));
    expect_agreement_with_ordo(box, *ordo);
}

TEST(Reference, TheLittleGolemCorpusIsRatedAndReported) {
    PATH_OR_SKIP(shared, "HEXARENA_SHARED");
    const Sandbox box;
    const std::string corpus = shell_word(*shared / "corpus/little-golem");
    // Two of its games contradict themselves, hence the status.
    const auto ours = rate_json(box, "table " + corpus, 1);
    int accounted_for = ours["games"];
    for (const int count : ours["left_out"]) {
        accounted_for += count;
    }
    EXPECT_EQ(accounted_for, 14'727);
    EXPECT_EQ(ours["left_out"]["invalid"], 2);
    EXPECT_EQ(ours["left_out"]["unplayed"], 1'423);
    EXPECT_EQ(ours["games"], 11'790);

    EXPECT_EQ(box.run("hex-rate report -o corpus.html " + corpus).status, 1);
    EXPECT_THAT(box.read("corpus.html"), HasSubstr(R"("name":"13x13")"));
}

} // namespace hexarena::test
