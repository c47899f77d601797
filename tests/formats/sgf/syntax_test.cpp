#include "formats/sgf/reader.hpp"
#include "formats/sgf/tree.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {

TEST(SgfSyntax, UndoesEscapesAndLineBreaks) {
    EXPECT_EQ(sgf_text("a\\]\\\\\\\r\nb\n\rc\td"), "a]\\b\nc d");
    EXPECT_EQ(sgf_simple_text("a\r\nb\\:"), "a b:");
    EXPECT_EQ(escape_sgf("a:]\\", true), "a\\:\\]\\\\");
}

TEST(SgfSyntax, AGameBeyondALimitIsRefusedAndTheNextIsRead) {
    for (const SgfLimits limits : {SgfLimits{.bytes = 1000}, SgfLimits{.parts = 1000}}) {
        std::string text = "(;GM[11]";
        for (int count = 0; count < 9000; ++count) {
            text += "(;B[a1])";
        }
        ByteStream bytes(std::string_view{text += ")(;SZ[3])"});
        TextStream stream(bytes);
        SgfReader reader(stream, {.limits = limits});
        Findings findings;
        ASSERT_TRUE(reader.find_next());
        reader.read_found(findings);
        EXPECT_EQ(findings.first_error(), "too-large");
        ASSERT_TRUE(reader.find_next());
        reader.read_found(findings);
        EXPECT_EQ(reader.text(), "(;SZ[3])");
        EXPECT_FALSE(reader.find_next());
    }
}

TEST(SgfParser, BuildsTheTreeAndStopsAtItsEnd) {
    const std::string_view text = "(;GM[11]AB[a1][b2](;B[c3];W[d4])(;B[e5])) and prose";
    SgfTree tree;
    Findings findings;
    EXPECT_EQ(parse_sgf_tree(text, tree, findings), text.find(" and"));
    EXPECT_TRUE(findings.empty());
    ASSERT_EQ(tree.size(), 4);
    EXPECT_EQ(tree.next_sibling(tree.first_child(SgfTree::root)), 3);
    EXPECT_EQ(tree.find(2, "W")->raw, "d4");
    EXPECT_EQ(tree.find(2, "W")->offset, text.find("d4"));
    EXPECT_EQ(to_sgf(tree), "(;GM[11]AB[a1][b2]\n(;B[c3];W[d4])\n(;B[e5]))\n");
}

TEST(SgfParser, ATruncatedTreeEndsWhereTheNextGameBegins) {
    const std::string_view text = "(;GM[11];B[a1]\n(;GM[11];B[b2])";
    SgfTree tree;
    Findings findings;
    EXPECT_EQ(parse_sgf_tree(text, tree, findings), text.rfind('('));
    EXPECT_EQ(findings.first_error(), "truncated");
}

} // namespace hexarena
