#include "lib/base/core/command_line.hpp"
#include "tests/e2e/hardening/workshop.hpp"

namespace hexarena::test {
namespace {

/// All that a command sends to a terminal.
std::string on_terminal(const Sandbox& box, const std::string& command) {
    return box.run("TERM=xterm script -qec " + shell_quoted(command) + " /dev/null").out;
}

} // namespace

TEST(Terminal, NoCommandOrFormatLetsControlCharactersThrough) {
    const Workshop shop(R"(evil\u001b]0;x\u0007\u009b2J\u007f\u202eend)");
    std::vector<std::string> commands = printing_commands;
    for (const std::string format : {"json", "csv", "markdown"}) {
        for (const std::string command :
             {"hex-tourney status", "hex-tourney games", "hex-rate table", "hex-rate history",
              "hex-analyze review"}) {
            commands.push_back(command + " t.db --format " + format);
        }
    }
    for (const std::string format : {"hsgf", "jsonl", "csv", "pgn"}) {
        commands.push_back("hex-record convert t.db --to " + format);
    }
    commands.insert(commands.end(), {"hex-record show t.db --game 1 --format json",
                                     "hex-rate table t.db --anchor evil=0",
                                     "hex-tourney overrule t.db 1 --winner none --reason why",
                                     "hex-tourney run t.json --games 18 2>&1 | cat"});
    int showings = 0;
    for (const std::string& command : commands) {
        const std::string shown = on_terminal(shop, command);
        for (const std::string_view raw : {"\x1b]", "\a", "\xc2\x9b", "\x7f", "\xe2\x80\xae"}) {
            EXPECT_EQ(shown.find(raw), shown.npos) << command;
        }
        showings += shown.find("evil") != shown.npos ? 1 : 0;
    }
    EXPECT_GT(showings, 30);
}

TEST(Terminal, OurOwnColoursTakeEffectAndFilesKeepTheirBytes) {
    const Workshop shop(R"(a\u001bb)");
    for (const std::string command : {"hex-record show t.db", "hex-analyze solve --board 2"}) {
        EXPECT_THAT(on_terminal(shop, "NO_COLOR= " + command), testing::HasSubstr("\x1b[1;31m"));
    }
    EXPECT_THAT(shop.run("hex-record convert t.db --to sgf").out, testing::HasSubstr("[a\033b]"));
}

} // namespace hexarena::test
