#include "formats/games/registry.hpp"
#include "formats/games/results/pgn.hpp"
#include "lib/base/core/random.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// All that a row of results holds: the players by seat, and the first seat's score.
using BareResult = std::pair<std::array<std::string, 2>, std::optional<float>>;

std::string awkward_name(char last, Random& random) {
    const std::vector<std::string> pieces{"a",  "é", "围", ",", ";",  "\"",
                                          "\\", "]", "=",  "@", "x y"};
    std::string name;
    for (std::size_t count = random.below(5); count > 0; --count) {
        name += pieces[random.below(pieces.size())];
    }
    return name + last;
}

ResultSink collecting_into(std::vector<BareResult>& rows) {
    const DiagnosticSink fail = [](const Diagnostic& found) { ADD_FAILURE() << to_string(found); };
    return {[&rows](const ResultRow& row) {
                rows.emplace_back(row.record.players.values, row.first_score());
            },
            fail, fail};
}

/// Every row and diagnostic of a PGN text, in order.
std::vector<std::string> pgn_events(std::string_view text) {
    std::vector<std::string> events;
    const DiagnosticSink note = [&](const Diagnostic& found) {
        events.push_back(to_string(found));
    };
    const auto accept = [&](const ResultRow& row) {
        events.push_back(pgn_format.write({.record = row.record}, {}));
    };
    ByteStream bytes(text);
    TextStream stream(bytes);
    read_pgn_results(stream, {accept, note, note});
    return events;
}

// An indented line means the same, but does not take the reader's fast path.
TEST(PgnResults, IndentingEveryLineChangesNothing) {
    const std::vector<std::vector<std::string>> choices{
        {"[Event \"a\"]", "[Event \" b \"]", "[Event \"?\"]", "% note", "[event \"é\"]"},
        {"[Site \"x\"]", "[Result \"0-1\"]", "[Site \"]", "[Event \"c\"]", "[Pair \"7\"]"},
        {"[Date \"2024.01.02\"]", "[Date \"soon\"]", "[Round \"2\"]", ""},
        {"[White \"ada\"]", "[White \"a\\\"b\"]", "[White \"a]\"b\"]", "[White  \"c\"] ", "[W]"},
        {"[Black \"bo\"]", "[Black \"\"]", "[Black \"d\"][Pair \"1\"]", "[Black \"e\" ]"},
        {"[Result \"1-0\"]", "[Result \"*\"]", "[Result \"2-0\"]", ""},
        {"1. a1 {x} 1-0", "0-1 ", "{open", "} ; 0-1", ""}};
    Random random(3);
    for (const std::string line_end : {"\n", "\r\n", "\r", "\n\r"}) {
        std::string plain;
        std::string indented;
        for (int game = 0; game < 2000; ++game) {
            for (const std::vector<std::string>& lines : choices) {
                const std::string& line =
                    lines[random.below(4) > 0 ? 0 : random.below(lines.size())];
                plain += line + line_end;
                indented += ' ' + line + line_end;
            }
        }
        const std::vector<std::string> expected = pgn_events(indented);
        EXPECT_GT(expected.size(), 2000);
        EXPECT_EQ(pgn_events(plain), expected);
    }
}

} // namespace

TEST(ResultsRoundTrip, CsvAndPgnKeepPlayersAndWinners) {
    Random random(1);
    std::vector<BareResult> written;
    std::string csv = csv_format.heading();
    std::string pgn;
    for (int game = 0; game < 500; ++game) {
        GameRecord record{.players = {{awkward_name('p', random), awkward_name('q', random)}}};
        std::optional<float> score;
        if (const std::size_t ending = random.below(3); ending < both_seats.size()) {
            record.result = Result{both_seats[ending]};
            score = both_seats[ending] == Seat::first ? 1 : 0;
        }
        written.emplace_back(record.players.values, score);
        csv += csv_format.write({.record = record}, {});
        pgn += pgn_format.write({.record = record}, {});
    }

    for (const std::string& file : {csv, pgn}) {
        std::vector<BareResult> read;
        ByteStream bytes(file);
        TextStream text(bytes);
        EXPECT_TRUE(read_result_rows(text, {}, collecting_into(read)));
        EXPECT_EQ(read, written);
    }
}

} // namespace hexarena
