#include "lib/base/messages/findings.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {

TEST(Findings, StrictnessDecidesWhatIsKeptAndWhatIsAnError) {
    Findings lenient;
    lenient.add(checks::old_identifier, 0, "a producer's habit");
    EXPECT_TRUE(lenient.empty());
    lenient.add(checks::repaired_syntax, 0, "a repair");
    EXPECT_TRUE(lenient.has(checks::repaired_syntax));
    EXPECT_EQ(lenient.first_error(), "");

    Findings strict(true);
    strict.add(checks::old_identifier, 0, "a producer's habit");
    EXPECT_EQ(strict.first_error(), "old-identifier");
}

TEST(Findings, BecomeDiagnosticsInTextOrderWithRepeatsCounted) {
    Findings findings;
    findings.add(checks::syntax, 8, "second", 3);
    for (int count = 0; count < 3; ++count) {
        findings.add(checks::repaired_syntax, 1, "first");
    }
    std::vector<Diagnostic> diagnostics = findings.diagnostics("abc\nZoë xyz", {10, 5});
    ASSERT_EQ(diagnostics.size(), 2U);
    EXPECT_EQ(to_string(diagnostics[0]),
              ":10:6: warning: first (and 2 more times) [repaired-syntax]");
    diagnostics[1].file = "a\n.sgf";
    diagnostics[1].game = 2;
    EXPECT_EQ(to_string(diagnostics[1]), "a\\x0a.sgf:11:4: error: game 2, move 3: second [syntax]");
    EXPECT_EQ(diagnostics[1].excerpt, "Zoë xyz");
}

TEST(Phrases, CountQuoteAndShorten) {
    EXPECT_EQ(counted(1, "game"), "1 game");
    EXPECT_EQ(counted(14727, "game"), "14,727 games");
    EXPECT_EQ(in_quotes("Zoë", 3), "\"Zo...\"");
    EXPECT_EQ(some_of({"a", "b", "c", "d", "e", "f", "g"}), "a, b, c, d, e, and 2 more");
}

} // namespace hexarena
