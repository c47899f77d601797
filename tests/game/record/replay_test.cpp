#include <map>
#include <string>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/game/record/replay.hpp"
#include "lib/game/rules/game.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

Rules random_rules(Random& random) {
    const auto one_to = [&](int most) { return 1 + static_cast<int>(random.below(most)); };
    Rules rules{.size = {one_to(4), one_to(4)},
                .swap = one_to(4) > 1,
                .variant = {.beck = one_to(4) == 1, .free_sides = one_to(2) == 1}};
    if (one_to(3) == 1) {
        rules.variant.stones = one_to(4);
    }
    return rules;
}

/// Mostly an empty cell. Otherwise a swap, a pass, or any cell of the board or just beside it.
Move random_move(const Game& game, Random& random) {
    const std::size_t roll = random.below(16);
    const std::vector<Cell> empty = game.board().empty_cells();
    if (roll < (game.moves().size() == 1 ? 8U : 1U)) {
        return Move::swap();
    }
    if (roll >= 14) {
        return Move::pass();
    }
    if (roll >= 12 || empty.empty()) {
        const auto [columns, rows] = game.board().size();
        return Move::stone({static_cast<int>(random.below(columns + 1)),
                            static_cast<int>(random.below(rows + 1))});
    }
    return Move::stone(empty[random.below(empty.size())]);
}

/// Such as "occupied 3; " for a finding at move 3.
std::string summary_of(const Findings& findings) {
    std::string summary;
    for (const Diagnostic& diagnostic : findings.diagnostics("", {})) {
        summary += diagnostic.code + ' ' + std::to_string(diagnostic.move) + "; ";
    }
    return summary;
}

std::string validated(const GameRecord& record) {
    Findings findings;
    validate_record(record, findings);
    return summary_of(findings);
}

/// The code that a record gets for a move that `game` refuses.
std::string code_for(const Game& game, Move move) {
    // A record may play on after the end, so a move that is also illegal is reported for that.
    const bool may_swap =
        game.rules().allows_swap() && game.moves().size() == 1 && game.moves().front().is_stone();
    if (move.is_swap() && !may_swap) {
        return "misplaced-swap";
    }
    if (move.is_stone() && !game.board().size().contains(move.cell)) {
        return "off-board";
    }
    return move.is_stone() && game.board().at(move.cell) ? "occupied" : "after-end";
}

/// Replays the legal moves of `game` as the SGF reader does, with the fast path for stones.
void expect_same_position(const Game& game) {
    GameRecord record{.rules = game.rules()};
    Findings findings;
    Replay replay(record, findings);
    for (const Move move : game.moves()) {
        if (move.is_stone()) {
            replay.place(replay.turn(), move.cell, {});
        } else {
            replay.play(replay.turn(), move, {});
        }
    }
    EXPECT_EQ(winner_of(replay.conclude({})), game.winner());
    EXPECT_TRUE(replay.board() == game.board());
    EXPECT_TRUE(record.moves == game.moves());
    EXPECT_EQ(summary_of(findings), "");
}

TEST(Replay, AgreesWithGameOnRandomLines) {
    Random random(1);
    std::map<Violation, int> refusals;
    int swaps = 0;
    int out_of_stones = 0;
    for (int round = 0; round < 3000 && !HasFailure(); ++round) {
        Game game(random_rules(random));
        Move move = random_move(game, random);
        for (; !game.check(move); move = random_move(game, random)) {
            game.play(move);
        }
        GameRecord record{.rules = game.rules(), .moves = game.moves()};
        SCOPED_TRACE(to_string(record.rules.size) + ' ' + to_string(record.rules.variant) + ": " +
                     to_string(record.moves) + ", then " + to_string(move));
        expect_same_position(game);

        // Both accept the legal moves, and agree on whether the first seat has connected.
        EXPECT_EQ(validated(record), "");
        record.result = Result{Seat::first, Reason::connection};
        EXPECT_EQ(validated(record), game.winner() == Seat::first ? "" : "result-mismatch 0; ");

        record.result.reset();
        record.moves.push_back(move);
        const std::string code = code_for(game, move);
        EXPECT_EQ(validated(record), code + ' ' + std::to_string(record.moves.size()) + "; ");
        EXPECT_TRUE(code != "after-end" || game.check(move) == Violation::game_over);

        ++refusals[*game.check(move)];
        swaps += game.was_swapped() ? 1 : 0;
        out_of_stones += game.is_out_of_stones() ? 1 : 0;
    }
    EXPECT_EQ(refusals.size(), 5U) << "every kind of violation must occur";
    EXPECT_GT(swaps, 100);
    EXPECT_GT(out_of_stones, 100);
}

TEST(Replay, RecordsASkippedTurnAsAPass) {
    GameRecord record;
    Findings findings;
    Replay replay(record, findings);
    replay.place(Colour::black, {0, 0}, {});
    replay.place(Colour::black, {1, 1}, {});
    EXPECT_EQ(to_string(record.moves), "a1 pass b2");
    EXPECT_EQ(summary_of(findings), "out-of-turn 2; ");
}

} // namespace
} // namespace hexarena
