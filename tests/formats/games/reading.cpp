#include "tests/formats/games/reading.hpp"

#include "formats/games/registry.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

void visit_text(std::string_view text, const ReadOptions& options, const ParsedGameVisitor& visit) {
    // Small reads of an odd size put the end of the window in every kind of place.
    ByteStream bytes([&](std::span<char> space) {
        const std::size_t count = text.copy(space.data(), std::min<std::size_t>(space.size(), 997));
        text.remove_prefix(count);
        return count;
    });
    TextStream stream(bytes);
    if (const GameFormat* format = recognise_format(stream, options.cells);
        format != nullptr && format->read_games != nullptr) {
        format->read_games(stream, options, visit);
    }
}

} // namespace

std::string ReadGame::codes() const {
    std::string text;
    for (const Diagnostic& finding : findings) {
        text += (text.empty() ? "" : " ") + finding.code;
    }
    return text;
}

std::string ReadGame::outline() const {
    std::string text = to_string(record.moves);
    if (const auto& result = record.result) {
        text.append(" | ")
            .append(name_of(result->winner))
            .append(" ")
            .append(name_of(result->reason));
    }
    return findings.empty() ? text : text + " | " + codes();
}

std::vector<ReadGame> read_text(std::string_view text, bool strict) {
    std::vector<ReadGame> games;
    visit_text(text, {.strict = strict}, [&](ParsedGame& game) {
        games.push_back(
            {game.record, game.findings.diagnostics(game.text, game.start), game.other_game});
    });
    return games;
}

std::string outlines_of(std::string_view text, ReadOptions options) {
    std::string games;
    std::string warnings;
    options.is_size_stated = true;
    options.report = [&](const Diagnostic& warning) { warnings += " + " + warning.code; };
    const char* gap = "";
    visit_text(text, options, [&](ParsedGame& game) {
        games += std::exchange(gap, " / ") +
                 ReadGame{game.record, game.findings.diagnostics(game.text, game.start)}.outline();
    });
    return games + warnings;
}

ReadGame read_one(std::string_view text, bool strict) {
    const std::vector<ReadGame> games = read_text(text, strict);
    EXPECT_EQ(games.size(), 1U) << text.substr(0, 200);
    return games.empty() ? ReadGame{} : games.front();
}

std::string convert_text(std::string_view text, const Target& target) {
    std::string converted;
    visit_text(text, {}, [&](ParsedGame& game) { converted += target.write(game); });
    return converted;
}

std::string rewritten(std::string_view text, SwapForm form) {
    std::string sgf = convert_text(text, {.swap = form});
    std::erase(sgf, '\n');
    return sgf;
}

} // namespace hexarena::test
