#include <cmath>

#include "formats/table/table.hpp"
#include "lib/base/core/random.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {

TEST(TableWriters, TextAlignsWideCharactersAndDisarmsControls) {
    const Table table{
        {"Name", "Elo"}, {{"围棋手", Field::fixed(-0.01, 1)}, {"a\x1b", -120}, {"x"}}, {"n\n"}};
    EXPECT_EQ(to_text(table), "Name     Elo\n围棋手   0.0\na\\x1b   -120\nx\n\nn\\x0a\n");
    EXPECT_EQ(Field::percent(NAN).text(), "");
}

TEST(TableWriters, MarkdownKeepsTextFromBeingMarkup) {
    EXPECT_EQ(to_markdown({{"N", "E"}, {{"<b>|*", 5}}}),
              "| N         |   E |\n| --------- | --: |\n| \\<b\\>\\|\\* |   5 |\n");
}

TEST(TableWriters, CsvGuardsTextAndLeavesNumbersAlone) {
    EXPECT_EQ(to_csv({{"a", "b"}, {{"=1+1", -5}, {"-5", "x;@y"}, {" +\"", "'tis"}}}),
              "a,b\n'=1+1,-5\n'-5,\"x;@y\"\n\"' +\"\"\",'tis\n");
}

TEST(TableWriters, AnyTrimmedTextSurvivesCsv) {
    Random random(1);
    std::vector<std::string> fields;
    for (int run = 0; run < 3000; ++run) {
        std::string text;
        for (std::size_t length = random.below(6); length > 0; --length) {
            text += "a'\"=-,; \n"[random.below(text.empty() || length == 1 ? 7 : 9)];
        }
        ASSERT_TRUE(split_csv_row(csv_field(text) + ",x", ',', fields)) << text;
        ASSERT_EQ(fields, (std::vector<std::string>{text, "x"}));
    }
}

} // namespace hexarena
