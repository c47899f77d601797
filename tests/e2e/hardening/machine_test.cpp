#include <csignal>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/core/random.hpp"
#include "tests/e2e/hardening/workshop.hpp"

namespace hexarena::test {
namespace {

/// The command failed, and of all that it said, one line is an error and names the cause.
void expect_one_error(const Ran& ran, const std::string& cause, const std::string& command) {
    std::vector<std::string_view> errors = split(ran.err, '\n');
    std::erase_if(errors, [](std::string_view line) { return line.find("error: ") == line.npos; });
    EXPECT_EQ(ran.status, 1) << command << '\n' << ran.err;
    EXPECT_THAT(errors, ElementsAre(HasSubstr(cause))) << command;
}

std::vector<std::string> everything_that_prints() {
    std::vector<std::string> commands = printing_commands;
    commands.insert(commands.end(),
                    {"hex-tourney faults t.db", "hex-tourney check hex-engine --level random",
                     "hex-rate --help", "hex-record --version", "hex-engine <<<name"});
    return commands;
}

TEST(Machine, AClosedPipeEndsEveryCommandQuietly) {
    const Workshop shop;
    for (const std::string& command : everything_that_prints()) {
        const Ran ran = shop.run("exec 3> >(:); wait $!; " + command + " >&3");
        EXPECT_EQ(ran.status, 128 + SIGPIPE) << command;
        EXPECT_THAT(ran.err, Not(HasSubstr("error: "))) << command;
    }
}

TEST(Machine, AClosedPipeStopsEndlessWork) {
    for (const std::string command : {"convert - --to jsonl", "validate - --format json"}) {
        const Ran ran = Sandbox().run("yes 'a1 b1 a1\nc3 d4' 2>&- | hex-record " + command +
                                      " | head -c 1; exit ${PIPESTATUS[1]}");
        EXPECT_EQ(ran.status, 128 + SIGPIPE) << command;
        EXPECT_THAT(ran.err, Not(HasSubstr("pipe"))) << command;
    }
}

TEST(Machine, ATournamentPlaysOnWhenNobodyReadsItsProgress) {
    const Workshop shop;
    for (const std::string streams : {"--games 20 2>&3", "--games 24 <&- 2>&-"}) {
        EXPECT_EQ(shop.run("exec 3> >(:); wait $!; hex-tourney run t.json " + streams).status, 0);
    }
    EXPECT_THAT(shop.run("hex-record validate t.db").out, HasSubstr("24 valid"));
}

TEST(Machine, AFullDiskEndsEveryCommandInOneMessage) {
    const Workshop shop;
    for (const std::string& command : everything_that_prints()) {
        expect_one_error(shop.run(command + " >/dev/full"), "No space left on device", command);
    }
}

TEST(Machine, AFileThatCannotBeFinishedLeavesTheOldOneAndNoLitter) {
    const Workshop shop;
    shop.write("out/old", "old");
    for (const std::string& command : writing_commands) {
        expect_one_error(shop.run("set -o pipefail; (ulimit -f 0; " + command +
                                  " out/old --force) 2>&1 | cat >&2"),
                         "cannot write out/old: File too large", command);
        EXPECT_EQ(shop.run("ls -A out; cat out/old").out, "old\nold") << command;
    }
}

TEST(Machine, AKilledCommandLeavesNoLitter) {
    const Sandbox box;
    const Ran ran = box.run(R"(mkdir out; mkfifo in; hex-record convert in --to sgf -o out/a.sgf &
        exec 3>in; kill -9 $!; wait $!; status=$?; ls -A out; exit $status)");
    EXPECT_EQ(ran.status, 128 + SIGKILL);
    EXPECT_EQ(ran.out, "");
}

TEST(Machine, AnUnwritableFolderEndsEveryCommandInOneMessage) {
    const Workshop shop;
    shop.run("mkdir -m 555 locked");
    std::vector<std::string> commands = writing_commands;
    commands.insert(commands.end(), {"hex-tourney run t.json --db", "hex-tourney run t.json --log",
                                     "hex-tourney run t.json --report",
                                     "hex-record convert t.db --to sgf --split -o"});
    // Root may write anywhere, unless it gives that up.
    const std::string as_anyone = "$( ((EUID)) || echo setpriv --bounding-set=-dac_override) ";
    for (const std::string& command : commands) {
        const Ran ran = shop.run(as_anyone + command + " locked/new");
        expect_one_error(ran, "Permission denied", command);
        EXPECT_THAT(ran.err, HasSubstr("locked/new")) << command;
    }
}

TEST(Machine, ACutDatabaseEndsEveryCommandInOneMessageAndIsLeftAsItWas) {
    const Workshop shop;
    shop.run("truncate -s 9000 t.db");
    const std::string before = shop.read("t.db");
    std::vector<std::string> commands = printing_commands;
    commands.insert(commands.end(), {"hex-tourney faults t.db", "hex-tourney withdraw t.db bo",
                                     "hex-tourney replay t.db 1",
                                     "hex-tourney overrule t.db 1 --winner none --reason why"});
    for (const std::string& command : commands) {
        expect_one_error(shop.run(command), "t.db is damaged", command);
    }
    EXPECT_EQ(shop.read("t.db"), before);
}

TEST(Machine, InAFolderOurDamagedDatabaseIsAnErrorAndAnotherProgramsIsNot) {
    const Workshop shop;
    std::string foreign = shop.read("t.db");
    shop.write("ours/cut.db", foreign.substr(0, 9000));
    shop.write("theirs/other.db", foreign.replace(68, 4, "ELSE"));
    shop.run("cp t.db ours; cp t.db theirs");
    expect_one_error(shop.run("hex-record validate ours"), "cut.db is damaged", "ours");
    EXPECT_EQ(shop.run("hex-record validate theirs").status, 0);
}

TEST(Machine, StrayBytesInADatabaseCrashNothing) {
    const Workshop shop;
    const std::string sound = shop.read("t.db");
    Random random(1);
    int refusals = 0;
    for (int round = 0; round < 150; ++round) {
        std::string bytes = sound;
        // Most of a small database is empty, and rows lie at the ends of its pages.
        for (int count = 0; count < 3; ++count) {
            constexpr std::size_t page = 4096;
            const std::size_t end = page * (1 + random.below(bytes.size() / page));
            bytes[end - 1 - random.below(300)] = static_cast<char>(random.below(256));
        }
        shop.write("t.db", bytes);
        const std::string& command = printing_commands[round % printing_commands.size()];
        const Ran ran = shop.run(command);
        EXPECT_LE(ran.status, 2) << "round " << round << ": " << command << '\n' << ran.err;
        refusals += ran.status != 0 ? 1 : 0;
    }
    EXPECT_GT(refusals, 0);
}

/// All that a command sends to a terminal.
std::string on_terminal(const Sandbox& box, const std::string& command) {
    return box.run("TERM=xterm script -qec " + shell_quoted(command) + " /dev/null").out;
}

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
        EXPECT_THAT(on_terminal(shop, "NO_COLOR= " + command), HasSubstr("\x1b[1;31m"));
    }
    EXPECT_THAT(shop.run("hex-record convert t.db --to sgf").out, HasSubstr("[a\033b]"));
}

} // namespace
} // namespace hexarena::test
