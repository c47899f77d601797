#include <algorithm>
#include <array>

#include "formats/games/json/json_game.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/writer.hpp"
#include "lib/base/core/error.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena::test {
namespace {

/// About 5 MB of numbered games. One in ten is damaged, or holds something that could mislead a
/// thread that starts in the middle of the text.
std::string long_collection(Random& random) {
    constexpr std::array oddities{"(;FF[4]GM[11]SZ[3];B[a1];W[a1])",
                                  "C[(;FF[4\\]GM[11\\]SZ[2\\];B[a1\\])]",
                                  "C[\xe9]",
                                  "C[é]",
                                  ";B[zz]",
                                  ")\n1. a1 b2 c3 d4\n",
                                  ")\r\nfor (;B[a1])",
                                  "C[open",
                                  "(;B[a1]",
                                  "\n\r"};
    std::string text;
    for (int number = 1; text.size() < 5'000'000; ++number) {
        GameRecord record{.rules = {.size = random_size(9, random)},
                          .name = std::to_string(number)};
        record.moves = random_game(record.rules, random).moves();
        std::string game = to_sgf(record);
        if (random.below(10) == 0) {
            game.insert(game.find(']', random.below(game.size())) + 1,
                        oddities[random.below(oddities.size())]);
        }
        text += game;
    }
    return text;
}

bool is_on_a_large_board(const GameRecord& record) {
    return record.rules.size.cell_count() > 4;
}

/// Everything that reading the text tells its caller, in order. A game that need only be counted is
/// the same event whichever way it arrives.
struct Reading {
    std::vector<std::string> events;
    std::int64_t counted_ahead = 0;
};

Reading read_collection(std::string_view text, bool strict, bool counts_ahead) {
    Reading reading;
    const auto note = [&](const Diagnostic& found) { reading.events.push_back(to_string(found)); };
    ReadOptions options{.strict = strict, .report = note};
    if (counts_ahead) {
        options.counter = {is_on_a_large_board, [&](std::int64_t games) {
                               reading.events.insert(reading.events.end(), games, "counted");
                               reading.counted_ahead += games;
                           }};
    }
    ByteStream bytes(text);
    TextStream stream(bytes);
    read_sgf_games(stream, options, [&](const ParsedGame& game) {
        if (game.findings.empty() && game.other_game.empty() && is_on_a_large_board(game.record)) {
            reading.events.emplace_back("counted");
            return;
        }
        reading.events.push_back(fmt::format("{}:{} {} {}", game.start.line, game.start.column,
                                             game.text,
                                             to_json_line(game.record, {.metadata = true})));
        std::ranges::for_each(game.diagnostics("", 0), note);
    });
    return reading;
}

TEST(ReadAhead, GivesTheGamesAndFindingsOfOneThreadInTheirOrder) {
    Random random(1);
    for (const bool strict : {false, true}) {
        const std::string text = long_collection(random);
        const Reading alone = read_collection(text, strict, false);
        const Reading helped = read_collection(text, strict, true);
        EXPECT_GT(helped.counted_ahead, 1000) << "the second thread read too little";
        const auto [expected, found] = std::ranges::mismatch(alone.events, helped.events);
        ASSERT_EQ(helped.events.size(), alone.events.size());
        EXPECT_TRUE(found == helped.events.end()) << *found << "\ninstead of\n" << *expected;
    }
}

TEST(ReadAhead, TheCallerMayThrowWhileTheSecondThreadWorks) {
    Random random(2);
    ByteStream bytes(long_collection(random));
    TextStream stream(bytes);
    const GameCounter failing{is_on_a_large_board, [](std::int64_t) { throw Error("enough"); }};
    EXPECT_THROW(read_sgf_games(stream, {.counter = failing}, [](const ParsedGame&) {}), Error);
}

} // namespace
} // namespace hexarena::test
