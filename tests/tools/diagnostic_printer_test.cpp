#include <algorithm>
#include <sstream>

#include <gmock/gmock.h>

#include "tools/common/diagnostic_printer.hpp"

namespace hexarena {
namespace {

TEST(DiagnosticPrinter, PointsAtThePlaceAndKeepsTheTerminalSafe) {
    Diagnostic diagnostic{.code = "occupied",
                          .message = "\x1b[2J",
                          .file = "a.sgf",
                          .position = {2, 3},
                          .game = 4,
                          .move = 5};
    diagnostic.quote("one\n表 x\nthree", 8);
    std::ostringstream out;
    DiagnosticPrinter(out, {.excerpts = true}).print(diagnostic);
    EXPECT_EQ(out.str(),
              "a.sgf:2:3: error: game 4, move 5: \\x1b[2J [occupied]\n    表 x\n       ^\n");
}

TEST(DiagnosticPrinter, FoldsRepeats) {
    std::ostringstream out;
    DiagnosticPrinter printer(out, {});
    for (int count = 0; count < 1205; ++count) {
        printer.print({.severity = Severity::warning, .code = "bad-date"});
    }
    printer.finish();
    EXPECT_EQ(std::ranges::count(out.str(), '\n'), 6);
    EXPECT_THAT(out.str(), testing::HasSubstr("and 1,200 more warnings"));
}

} // namespace
} // namespace hexarena
