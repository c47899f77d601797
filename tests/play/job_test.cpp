#include <gmock/gmock.h>

#include "lib/job/job_json.hpp"
#include "lib/values/game_job.hpp"

namespace hexarena {
namespace {

GameJob full_job() {
    const Entrant engine{
        .engine = {"Zoë \"1\"",
                   {{"/bin/e", "a b"}, "/tmp", {{"K", "v"}}, 64},
                   {"set x"},
                   {"benzene", CellGrid::doubled, SwapHabit::sides, ClockStyle::none, false},
                   Seconds(2.5)},
        .restart = true,
        .sha256 = "abc"};
    return {.game = 7,
            .terms = {{{3, 2}, false, {.free_sides = true, .stones = 9}},
                      parse_moves("a1"),
                      {{parse_time_control("0.1+0.01"), parse_time_control("6+3/2")}},
                      {{Seconds(4), std::nullopt}},
                      Seconds(0.25),
                      PassPolicy::allow},
            .entrants = {{engine, {.engine = {.name = "me"}, .human = true}}},
            .seed = ~0ULL,
            .adjudicate = true,
            .keep_transcript = true};
}

std::string flaw_in(std::string_view moves, std::optional<Result> result) {
    const GameJob job{.terms = {.rules = {.size = {2, 2}}, .opening = parse_moves("a1")}};
    const std::vector<Move> line = parse_moves(moves);
    return find_flaw(job, {line, std::vector<float>(line.size()), result}).value_or("");
}

} // namespace

TEST(JobJson, KeepsEverything) {
    EXPECT_EQ(parse_job(to_json_line(full_job())), full_job());
    const GameOutcome lost{
        7,
        PlayedGame{
            parse_moves("a1 swap"), {0, 0.123F}, Result{Seat::second, Reason::crash}, "died"},
        "",
        Seat::first,
        "a\nb",
        "tail",
        "n1"};
    EXPECT_EQ(parse_outcome(to_json_line(lost)), lost);
    const GameOutcome voided{.game = 8, .void_cause = "no memory"};
    EXPECT_EQ(parse_outcome(to_json_line(voided)), voided);
}

TEST(JobJson, RefusesDamageAndOtherVersions) {
    const std::string line = to_json_line(GameOutcome{.game = 1});
    EXPECT_THROW(parse_outcome(line.substr(0, line.size() / 2)), Error);
    EXPECT_THROW(parse_outcome(R"({"version": 1})"), Error);
    EXPECT_THAT([] { parse_job(R"({"version": 2})"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("version is 2")));
}

TEST(Verify, AcceptsOnlyWhatTheRefereeCouldHaveProduced) {
    const std::string misfit = "its result does not fit its moves";
    EXPECT_EQ(flaw_in("a1 b1 a2", Result{Seat::first, Reason::connection}), "");
    EXPECT_EQ(flaw_in("a1", Result{Seat::first, Reason::time}), "");
    EXPECT_EQ(flaw_in("a1 b1 a2", Result{Seat::second, Reason::connection}), misfit);
    EXPECT_EQ(flaw_in("a1 b1", Result{Seat::first, Reason::connection}), misfit);
    EXPECT_EQ(flaw_in("a1", Result{Seat::second, Reason::crash}), misfit);
    EXPECT_EQ(flaw_in("a1", Result{Seat::first, Reason::adjudication}), misfit);
    EXPECT_EQ(flaw_in("a1", std::nullopt), misfit);
    EXPECT_EQ(flaw_in("a1 a1", std::nullopt), "move 2, a1, is already occupied");
    EXPECT_EQ(flaw_in("b1", std::nullopt), "it does not start with its opening");
}

TEST(Job, ANumberOutOfRangeIsDamage) {
    for (const std::string game : {"2e51", "1.5", "18446744073709551615"}) {
        EXPECT_THROW(
            parse_outcome(
                R"({"version":1,"void_cause":"","transcript":"","error_tail":"","host":"","game":)" +
                game + '}'),
            Error);
    }
}

} // namespace hexarena
