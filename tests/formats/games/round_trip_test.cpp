#include <algorithm>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "lib/base/core/ascii.hpp"
#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena::test {
namespace {

std::string awkward_text(Random& random) {
    static const std::vector<std::string> pieces{"a", "Zoë", "]",  "[",  "\\", ";", "(",
                                                 ")", ":",   "\"", " x", ",",  "{"};
    std::string text = "n";
    for (std::size_t count = random.below(5); count > 0; --count) {
        text += pieces[random.below(pieces.size())];
    }
    return text;
}

/// A legal game with names, cut off anywhere and then ended in any way.
GameRecord random_record(Random& random, const Rules& rules) {
    GameRecord record{.rules = rules, .players = {{awkward_text(random), awkward_text(random)}}};
    record.moves = random_game(rules, random).moves();
    record.moves.resize(random.below(2) == 0
                            ? record.moves.size()
                            : random.below(std::min<std::size_t>(record.moves.size(), 6) + 1));
    const Game game(rules, record.moves);
    if (game.winner()) {
        record.result = {*game.winner(), Reason::connection};
    } else if (!game.is_over() && random.below(4) > 0) {
        record.result = {both_seats[random.below(2)], static_cast<Reason>(1 + random.below(9))};
    }
    return record;
}

std::string written(const GameRecord& record, const Target& target) {
    return target.write({.record = record});
}

std::optional<Seat> winner_of(const GameRecord& record) {
    return record.result ? std::optional(record.result->winner) : std::nullopt;
}

RC_GTEST_PROP(RoundTrip, SgfAndJsonKeepEveryField, (std::uint64_t seed)) {
    Random random(seed);
    Rules rules{.size = random_size(random.below(8) == 0 ? 30 : 6, random),
                .swap = random.below(4) > 0};
    rules.variant = {.beck = random.below(5) == 0,
                     .free_sides = random.below(5) == 0,
                     .stones = random.below(5) == 0 ? std::optional(4) : std::nullopt};
    GameRecord record = random_record(random, rules);
    for (std::string* text : {&record.event, &record.round, &record.name, &record.pair}) {
        *text = awkward_text(random);
    }
    record.date = "2024-03-05";
    record.opening_length = static_cast<int>(random.below(3));
    for (std::size_t move = 0; move < record.moves.size(); ++move) {
        record.seconds.push_back(static_cast<float>(random.unit()));
    }
    for (const Target target : {Target{}, Target{.swap = SwapForm::sides},
                                Target{.format = RecordFormat::jsonl, .metadata = true}}) {
        const std::string text = written(record, target);
        RC_LOG() << text;
        const ReadGame game = read_one(text, true);
        RC_ASSERT(game.codes().empty());
        RC_ASSERT(game.record == record);
        RC_ASSERT(read_one(rewritten(text)).record == record);
        RC_ASSERT(read_one(rewritten(text, SwapForm::sides)).record == record);
    }
}

RC_GTEST_PROP(RoundTrip, OtherFormatsKeepWhatTheyHold, (std::uint64_t seed)) {
    Random random(seed);
    const int side = 1 + static_cast<int>(random.below(13));
    const GameRecord record = random_record(random, {.size = {side, side}});
    for (const Target target : {Target{RecordFormat::hsgf}, Target{RecordFormat::hexworld},
                                Target{RecordFormat::hexworld, SwapForm::sides},
                                Target{RecordFormat::trmph}, Target{RecordFormat::moves}}) {
        RC_LOG() << written(record, target);
        const ReadGame game = read_one(written(record, target));
        const bool holds_winner =
            target.format == RecordFormat::hsgf || target.format == RecordFormat::hexworld;
        RC_ASSERT(game.codes().empty() ||
                  (target.format == RecordFormat::moves && game.codes() == "inferred-swap"));
        RC_ASSERT(game.record.moves == record.moves);
        RC_ASSERT(game.record.rules == record.rules);
        RC_ASSERT(winner_of(game.record) ==
                  (holds_winner ? winner_of(record) : Game(record.rules, record.moves).winner()));
        RC_ASSERT(target.format != RecordFormat::hsgf || game.record.players == record.players);
    }
}

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
    for (std::size_t at = text.find(old_part); at != text.npos;
         at = text.find(old_part, at + new_part.size())) {
        text.replace(at, old_part.size(), new_part);
    }
    return text;
}

std::vector<std::string> ordinary_variants(const std::string& text) {
    const std::string latin1 = replaced(replaced(text, "ë", "\xeb"), "UTF-8", "ISO-8859-1");
    std::string utf16 = "\xff\xfe";
    for (const char c : latin1) {
        utf16 += {c, '\0'};
    }
    return {replaced(text, "\n", "\r\n"),
            replaced(text, "\n", "\r"),
            replaced(text, "\n", " \n\n"),
            "\xef\xbb\xbf" + text,
            latin1,
            utf16,
            std::string(trim(text)),
            "Subject: games (at last)\n\n" + text + "-- \nRegards ;-)\n",
            replaced(replaced(replaced(text, "swap", "SWAP"), "a1", "A1"), "[resign", "[Resign")};
}

RC_GTEST_PROP(RoundTrip, OrdinaryVariantsOfAFileGiveTheSameGames, (std::uint64_t seed)) {
    Random random(seed);
    const Target target{static_cast<RecordFormat>(random.below(6))};
    std::string text;
    for (int count = 0; count < 3; ++count) {
        text += written(random_record(random, {.size = {4, 4}}), target);
    }
    const std::string games = convert_text(text, {RecordFormat::jsonl});
    RC_ASSERT(std::ranges::count(games, '\n') == 3);
    for (const std::string& variant : ordinary_variants(text)) {
        RC_LOG() << variant;
        RC_ASSERT(convert_text(variant, {RecordFormat::jsonl}) == games);
    }
}

RC_GTEST_PROP(RoundTrip, DamagedTextNeverGivesAnIllegalGameAsValid, (std::uint64_t seed)) {
    Random random(seed);
    for (int round = 0; round < 50; ++round) {
        std::string text = written(random_record(random, {.size = {3, 3}}),
                                   {static_cast<RecordFormat>(random.below(6))});
        for (int count = 0; count < 2 && !text.empty(); ++count) {
            text.replace(random.below(text.size()), random.below(3),
                         text.substr(random.below(text.size()), random.below(8)));
        }
        RC_LOG() << text;
        for (const ReadGame& game : read_text(text)) {
            if (std::ranges::count(game.findings, Severity::error, &Diagnostic::severity) == 0 &&
                !game.record.setup) {
                const auto connected = Game(game.record.rules, game.record.moves).winner();
                RC_ASSERT(!connected || connected == winner_of(game.record));
            }
        }
    }
}

TEST(RoundTrip, ASetUpPositionSurvivesJson) {
    const std::string sgf = "(;SZ[4]AB[b1][b2]AW[c1]PL[W];W[a3];B[b3])";
    const std::string json = convert_text(sgf, {RecordFormat::jsonl});
    EXPECT_EQ(read_one(json).record, read_one(sgf).record);
    EXPECT_EQ(read_one(convert_text(json, {})).record, read_one(sgf).record);
}

} // namespace
} // namespace hexarena::test
