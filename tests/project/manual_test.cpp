#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/needs_bubblewrap.hpp"

namespace hexarena::test {
namespace {

/// The lines of a page's `sh` blocks.
std::string commands_in(const std::filesystem::path& page) {
    const std::string text = read_file(page);
    std::string script;
    bool inside = false;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("```")) {
            inside = line == "```sh";
        } else if (inside) {
            script.append(line).push_back('\n');
        }
    }
    return script;
}

std::vector<std::string> pages_with_commands() {
    std::vector<std::string> pages{"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "docs")) {
        if (entry.path().extension() == ".md" && !commands_in(entry).empty()) {
            pages.push_back(relative(entry.path(), source_dir()));
        }
    }
    return pages;
}

} // namespace

class Manual : public testing::TestWithParam<std::string> {};

TEST_P(Manual, CommandsWork) {
    const std::string script = commands_in(source_dir() / GetParam());
    ASSERT_THAT(script, HasSubstr("hex-"));
    if (const auto reason = reason_to_skip_bubblewrap();
        reason && script.find("class") != script.npos) {
        GTEST_SKIP() << *reason;
    }
    const Ran ran =
        Sandbox().run("cp -r " + shell_word(source_dir() / "examples") + " .\nset -ex\n" + script);
    EXPECT_EQ(ran.status, 0) << ran.err;
}

INSTANTIATE_TEST_SUITE_P(Page, Manual, testing::ValuesIn(pages_with_commands()),
                         [](const auto& page) {
                             std::string name = std::filesystem::path(page.param).stem();
                             std::erase(name, '-');
                             return name;
                         });

TEST(Examples, TheQuickStartRanksTheLevelsAndWritesAReport) {
    if (binary_dir() != source_dir() / "build") {
        GTEST_SKIP() << "the quick start uses build/, and this is another build";
    }
    const Sandbox box;
    const Ran ran = box.run(shell_word(source_dir() / "examples/quickstart.sh") + " out");
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out, ContainsRegex("Elo.*\n +1 +mcts-1600 .*\n +5 +greedy "));
    EXPECT_THAT(ran.err, Not(HasSubstr("Game 1:")));
    EXPECT_THAT(box.read("out/report.html"), HasSubstr("Sparring ladder"));
}

TEST(Examples, TheBenzeneLeaguePlaysWithImitationsOfItsEngines) {
    const Sandbox box;
    box.write("mohex", "#!/bin/sh\nexec fake-engine habits=benzene swaps=swap-pieces seed=$2\n");
    const Ran ran = box.run(
        "chmod +x mohex; cp mohex wolve; cp " + shell_word(source_dir() / "examples/benzene.json") +
        " .; sed -i s/param_wolve/param_mohex/ benzene.json; PATH=$PWD:$PATH "
        "hex-tourney run benzene.json --board 5 >&2 && hex-tourney faults benzene.db");
    EXPECT_EQ(ran.out, "No faults.\n") << ran.err;
}

} // namespace hexarena::test
