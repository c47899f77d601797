// Anchors, windows and repeats, on the small inputs in cases/.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lib/ratings/stats/elo.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

nlohmann::json rate_case(const std::string& command, const std::string& file,
                         const std::string& options) {
    return nlohmann::json::parse(
        Sandbox()
            .must_run(fmt::format("hex-rate {} {} {} --format json", command,
                                  shell_word(source_dir() / "tests/e2e/hex-rate/cases" / file),
                                  options))
            .out);
}

void expect_estimate(const nlohmann::json& line, const char* key, double elo, double margin) {
    EXPECT_NEAR(line[key].get<double>(), elo, 0.1);
    EXPECT_NEAR(errors_in_margin * line["se"].get<double>(), margin, 0.1);
}

} // namespace

TEST(Anchors, AreTiedToEachOtherSoAWinlessOneBoundsNothing) {
    const auto list = rate_case("table", "two-anchors.csv",
                                "--prior 0 --anchor a=0 --anchor b=0 --advantage off");
    expect_estimate(list["players"][0], "elo", 528.9, 348.5);
    EXPECT_EQ(list["players"][0]["bound"], nullptr);
}

TEST(Anchors, OfAGauntletAddNoDraws) {
    const std::string anchors = "$(printf -- '--anchor a%02d=0 ' {1..20})";
    expect_estimate(rate_case("table", "gauntlet.csv", anchors)["players"][0], "elo", 363.6, 170.1);
    expect_estimate(rate_case("table", "gauntlet.csv", anchors + " --prior 0")["players"][0], "elo",
                    381.7, 179.5);
}

TEST(Anchors, ThoseWhoNeverLostToOneAreAtLeastTheirRating) {
    const auto players = rate_case("table", "winless-anchor.csv", "--anchor random=0")["players"];
    EXPECT_EQ(players[0]["bound"], "lower");
    EXPECT_EQ(players[1]["bound"], "lower");
    EXPECT_EQ(players[2]["bound"], nullptr);
}

TEST(Anchors, StepsThatAreNotTiedToOneAreNamed) {
    EXPECT_THAT(rate_case("history", "window.csv",
                          "--by 20 --window 1 --anchor a=1500 --prior 0 --advantage off")["notes"]
                    .dump(),
                testing::HasSubstr("not tied to the anchor by their games: 40, 60."));
}

TEST(Copies, CountOnceWithAWarningUnlessTheyAreToBeKept) {
    const std::string options = "--name a --against b --prior 0 --advantage off";
    const auto comparison = rate_case("compare", "repeats.sgf", options);
    expect_estimate(comparison["opponents"][0], "lead", 190.8, 393.2);
    for (const auto& result : {comparison, rate_case("table", "repeats.sgf", ""),
                               rate_case("history", "repeats.sgf", "")}) {
        EXPECT_THAT(result["notes"].dump(), testing::HasSubstr("36 of 40 games repeated"));
    }
    expect_estimate(
        rate_case("compare", "repeats.sgf", options + " --keep-repeats")["opponents"][0], "lead",
        190.8, 124.3);
}

TEST(Copies, OfABookThatTheRecordsDoNotStateAreFoundToo) {
    std::string games;
    for (int round = 0; round < 30; ++round) {
        games += fmt::format("(;GM[11]SZ[5]RO[{}]PB[a]PW[b];B[c3];W[a{}];B[e5];W[resign])\n", round,
                             1 + round % 3);
    }
    EXPECT_EQ(nlohmann::json::parse(
                  Sandbox().must_run("hex-rate table - --format json", games).out)["copies"],
              27);
}

} // namespace hexarena::test
