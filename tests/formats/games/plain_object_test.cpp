#include "formats/games/json/json_game.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena::test {
namespace {

std::string plain_random_line(Random& random) {
    const Game game = random_game({.size = random_size(13, random)}, random);
    GameRecord record{.rules = game.rules(),
                      .players = {{"ada", "b o"}},
                      .moves = game.moves(),
                      .result = Result{*game.winner(), Reason::connection},
                      .round = "3",
                      .opening_length = static_cast<int>(random.below(2))};
    if (random.below(2) == 0) {
        record.moves.resize(random.below(record.moves.size()));
        record.result.reset();
        EXPECT_TRUE(read_game_id("5be1c0d2a7f3/17/0", record.origin));
        record.origin.programs = {{"d6e6ded8", "0123abcd"}};
    }
    return to_json_line(record);
}

/// Returns whether the fast reader took the text.
bool readers_agree(const std::string& text) {
    ParsedGame fast{.text = text};
    if (!read_plain_json_object(fast)) {
        return false;
    }
    ParsedGame general{.text = text};
    read_json_object(general);
    EXPECT_TRUE(general.findings.empty() && !general.is_unsized) << text;
    EXPECT_TRUE(fast.record == general.record) << text;
    return true;
}

TEST(PlainObject, TakesOurOwnLinesAndThoseThatPythonWritesAgain) {
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        const std::string line = plain_random_line(random);
        std::string spaced;
        for (const char c : line) {
            spaced.append(1, c).append(c == ',' || c == ':' ? " " : "");
        }
        EXPECT_TRUE(readers_agree(line) && readers_agree(spaced)) << line;
    }
}

TEST(PlainObject, ReadsADamagedLineAsTheGeneralReaderDoesOrNotAtAll) {
    constexpr std::string_view characters = "\",:[]{} \\\t019azA-.";
    Random random(2);
    int taken = 0;
    for (int round = 0; round < 300; ++round) {
        const std::string line = plain_random_line(random);
        for (int change = 0; change < 40; ++change) {
            std::string text = line;
            text.replace(random.below(text.size()), random.below(2) * random.below(6),
                         random.below(2), characters[random.below(characters.size())]);
            taken += text != line && readers_agree(text) ? 1 : 0;
        }
    }
    EXPECT_GT(taken, 100);
}

} // namespace
} // namespace hexarena::test
