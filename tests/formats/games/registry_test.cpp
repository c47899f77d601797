#include <map>

#include "formats/games/losses.hpp"
#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/target.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

GameRecord resigned_game() {
    return {.players = {{"ada", "bo"}},
            .moves = parse_moves("c2 swap f6"),
            .result = Result{Seat::first, Reason::resignation},
            .date = "2024-03-05"};
}

std::string_view recognised_as(std::string_view text) {
    ByteStream bytes(text);
    TextStream stream(bytes);
    const GameFormat* format = recognise_format(stream);
    EXPECT_EQ(stream.peek(text.size()), text) << "recognising must consume nothing";
    return format == nullptr ? "nothing" : format->name;
}

/// The winners of the rows of results in a text, or "not results".
std::string winners_in(std::string_view text) {
    ByteStream bytes(text);
    TextStream stream(bytes);
    std::string winners;
    const auto note = [&](const Diagnostic& diagnostic) { winners += diagnostic.code; };
    const auto accept = [&](const ResultRow& row) {
        winners += row.record.players[row.record.winner().value()];
    };
    return read_result_rows(stream, {}, {accept, note, note}) ? winners : "not results";
}

std::string copies_of(std::string_view line, int count) {
    std::string text;
    for (; count > 0; --count) {
        text += line;
    }
    return text;
}

TEST(Registry, TheReleasedEnumeratorsKeepTheirFormats) {
    struct Expected {
        RecordFormat format;
        std::string_view name;
        std::string_view extension;
    };
    using enum RecordFormat;
    for (const auto& [format, name, extension] : {Expected{sgf, "sgf", ".sgf"},
                                                  {hsgf, "hsgf", ".hsgf"},
                                                  {jsonl, "jsonl", ".jsonl"},
                                                  {moves, "moves", ".txt"},
                                                  {hexworld, "hexworld", ".txt"},
                                                  {trmph, "trmph", ".txt"},
                                                  {csv, "csv", ".csv"},
                                                  {pgn, "pgn", ".pgn"}}) {
        EXPECT_EQ(name_of(format), name);
        EXPECT_EQ(parse_record_format(name), format);
        EXPECT_EQ(Target{format}.extension(), extension);
    }
    EXPECT_EQ(parse_record_format("benzene-results"), std::nullopt);
}

TEST(Registry, WhatEveryFormatWritesIsRecognisedAndReadAgain) {
    const std::map<std::string, std::string> read_as_part_of{
        {"hsgf", "sgf"}, {"hexworld", "moves"}, {"trmph", "moves"}};
    for (const std::string& name : record_format_names()) {
        for (const bool metadata : {false, true}) {
            const Target target{.format = parse_record_format(name).value(), .metadata = metadata};
            const std::string text = target.heading() + target.write_record(resigned_game());
            SCOPED_TRACE(text);
            EXPECT_EQ(recognised_as(text),
                      read_as_part_of.contains(name) ? read_as_part_of.at(name) : name);
            if (format_of(target.format).read_games == nullptr) {
                EXPECT_EQ(winners_in(text), "ada");
                continue;
            }
            EXPECT_EQ(winners_in(text), "not results");
            const ParsedGames parsed =
                parse_games(text, "", {.swap = SwapForm::pieces, .is_size_stated = true});
            EXPECT_TRUE(parsed.diagnostics.empty());
            ASSERT_EQ(parsed.games.size(), 1U);
            EXPECT_EQ(to_string(parsed.games[0].moves), "c2 swap f6");
        }
    }
}

TEST(Registry, TheFirstDecisiveLineChoosesBetweenFormats) {
    const std::string json = "{\"moves\":[\"a1\"]}\n";
    EXPECT_EQ(recognised_as("a1 b2\n" + json), "jsonl");
    EXPECT_EQ(recognised_as(copies_of("a1 b2\n", 200) + json), "moves");
    EXPECT_EQ(recognised_as("[White \"a\"]\n{ no \"moves\" were kept }\n1-0\n"), "pgn");
    EXPECT_EQ(recognised_as(copies_of("\n", 300) + "first,second,winner\na1,b2,a1\n"), "csv");
    EXPECT_EQ(recognised_as("first,second,winner\n(;GM[11];B[a1])"), "sgf");
    EXPECT_EQ(recognised_as("{\"name\":\"(;GM[11])\",\"moves\":[]}"), "jsonl");
    EXPECT_EQ(recognised_as(std::string(report_signature) + json), "nothing");
    EXPECT_EQ(winners_in("[White \"a\"][Black \"b\"]\n{\tRES_B\tRES_W\t} 0-1\n"), "b");
}

TEST(ParseGames, KeepsTheValidGamesAndReportsTheOthers) {
    const ParsedGames parsed = parse_games(
        "(;GM[11];B[a1])\n(;GM[11];B[a1];W[a1])\n(;GM[2])\n(;GM[11]DT[May];B[b2])", "club.sgf");
    ASSERT_EQ(parsed.games.size(), 2U);
    EXPECT_EQ(to_string(parsed.games[1].moves), "b2");
    std::string found;
    for (const Diagnostic& diagnostic : parsed.diagnostics) {
        found +=
            diagnostic.file + ' ' + std::to_string(diagnostic.game) + ' ' + diagnostic.code + "; ";
    }
    EXPECT_EQ(found, "club.sgf 2 occupied; club.sgf 3 other-game; club.sgf 4 bad-date; ");
}

TEST(ParseGames, AppliesItsOptionsAndReportsATextWithoutGames) {
    EXPECT_EQ(parse_games("m13", "", {.default_size = {13, 13}}).games.size(), 1U);
    EXPECT_TRUE(parse_games("(;GM[11];B[a1])", "", {.strict = true}).games.empty());
    for (const char* text : {"", "Dear Ada,\n", "first,second,winner\na,b,a\n"}) {
        const ParsedGames parsed = parse_games(text);
        ASSERT_EQ(parsed.diagnostics.size(), 1U) << text;
        EXPECT_EQ(parsed.diagnostics[0].code, "no-records");
    }
    EXPECT_EQ(readable_formats(), "SGF, HSGF, JSON lines, a move list, a board URL, PlayHex's "
                                  "export, a record of the Chinese championship, a log of the "
                                  "course COMP34111, Abstract Play's JSON");
}

TEST(Targets, WriteARecordThatWasNotReadFromText) {
    GameRecord game = resigned_game();
    EXPECT_EQ(parse_games(Target{}.write_record(game)).games, std::vector{game});
    EXPECT_EQ((Target{RecordFormat::hexworld, SwapForm::sides}.write_record(game)),
              "https://hexworld.org/board/#11,c2:Sf6:rb\n");
    game.rules.variant.free_sides = true;
    EXPECT_THROW(Target{RecordFormat::moves}.write_record(game), Error);
    EXPECT_THAT(Target{RecordFormat::csv}.write_record(game),
                StartsWith("ada,bo,ada,resignation,11x11,3,,,2024-03-05,,,,h"));
}

TEST(Targets, OnlySomeFormatsHaveASideSwap) {
    EXPECT_NO_THROW((Target{RecordFormat::sgf, SwapForm::sides}.validate()));
    EXPECT_THROW((Target{RecordFormat::jsonl, SwapForm::sides}.validate()), UsageError);
}

TEST(Losses, IncludeARulingThatAHexWorldUrlCannotHold) {
    const GameRecord overruled{.rules = {.size = {2, 2}},
                               .moves = parse_moves("a1 b1 a2"),
                               .result = Result{Seat::second, Reason::ruling}};
    EXPECT_EQ(to_hexworld_url(overruled), "https://hexworld.org/board/#2,a1b1a2");
    Losses losses({RecordFormat::hexworld});
    losses.add({.record = overruled});
    EXPECT_THAT(losses.describe(), HasSubstr("winners that the board does not show (1 game)"));
}

TEST(Losses, AreNoneInTheHexWorldUrlOfAResignedGameWithAnIllegalMove) {
    const GameRecord invalid{.rules = {.size = {3, 3}},
                             .moves = parse_moves("a1 a1 b2"),
                             .result = Result{Seat::second, Reason::resignation}};
    EXPECT_EQ(to_hexworld_url(invalid), "https://hexworld.org/board/#3,a1a1b2:rb");
    Losses losses({RecordFormat::hexworld});
    losses.add({.record = invalid});
    EXPECT_EQ(losses.describe(), "");
}

TEST(Losses, NameWhatATargetLeavesOut) {
    const auto lost_by = [](const Target& target) {
        GameRecord game = resigned_game();
        game.seconds = {1, 2, 3};
        Losses losses(target);
        losses.add({.record = game});
        return losses.describe();
    };
    EXPECT_EQ(lost_by({RecordFormat::sgf}), "");
    EXPECT_EQ(lost_by({.format = RecordFormat::jsonl, .metadata = true}), "");
    EXPECT_EQ(lost_by({RecordFormat::jsonl}),
              "jsonl does not hold times and the swap rule (1 game); --metadata keeps more");
    EXPECT_EQ(lost_by({RecordFormat::pgn}),
              "pgn does not hold moves (1 game); times and the swap rule (1 game)");
}

TEST(Linking, RecordsNeedNoDatabaseAndNoProcessControl) {
    const std::vector<std::string_view> libraries = split_words(HEXARENA_GAMES_LINKS);
    ASSERT_THAT(libraries, Contains("hexarena_core")) << "an indirect use is missing";
    for (const std::string_view library : libraries) {
        EXPECT_THAT(library, Not(AnyOf("hexarena_os", "hexarena_process", "hexarena_store")));
        EXPECT_FALSE(library.starts_with("SQLite")) << library;
    }
}

} // namespace
} // namespace hexarena::test
