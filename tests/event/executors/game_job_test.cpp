#include <gtest/gtest.h>

#include "lib/event/terms/game_job.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {
namespace {

std::string flaw_in(std::string_view moves, std::optional<Result> result) {
    const GameJob job{.terms = {.rules = {.size = {2, 2}}, .opening = parse_moves("a1")}};
    const std::vector<Move> line = parse_moves(moves);
    return find_flaw(job, {line, std::vector<float>(line.size()), result}).value_or("");
}

} // namespace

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

} // namespace hexarena
