// The files in cases/ have the shapes of real archives, with invented games.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

class RecordCases : public testing::Test, protected Sandbox {
protected:
    RecordCases() { std::filesystem::copy(source_dir() / "tests/e2e/hex-record/cases", path()); }

    std::vector<nlohmann::json> expectations() const { return objects_in(read("expected.jsonl")); }

    static std::vector<nlohmann::json> objects_in(const std::string& text) {
        std::vector<nlohmann::json> objects;
        for (const std::string_view line : split(text, '\n')) {
            if (!line.empty()) {
                objects.push_back(nlohmann::json::parse(line));
            }
        }
        return objects;
    }

    /// Names are not compared if `ignores_names`.
    static void expect_games(const Ran& ran, const nlohmann::json& expected, bool ignores_names) {
        EXPECT_EQ(ran.status, expected["exit"]) << ran.err;
        const std::vector<nlohmann::json> games = objects_in(ran.out);
        ASSERT_EQ(games.size(), expected["games"].size()) << ran.err;
        for (std::size_t index = 0; index < games.size(); ++index) {
            for (const auto& [key, value] : expected["games"][index].items()) {
                if (!ignores_names || (key != "first" && key != "second")) {
                    EXPECT_EQ(games[index][key], value) << key;
                }
            }
        }
    }
};

TEST_F(RecordCases, EachGivesItsGames) {
    ASSERT_EQ(expectations().size(), 21U);
    for (const nlohmann::json& expected : expectations()) {
        const std::string file = expected["file"];
        SCOPED_TRACE(file);
        const Ran ran = run("hex-record convert --to jsonl " + file);
        expect_games(ran, expected, false);
        EXPECT_THAT(ran.err, testing::HasSubstr(expected.value("says", "")));
        if (expected["exit"] == 0) {
            expect_games(
                run("hex-record convert --to sgf " + file + " | hex-record convert - --to jsonl"),
                expected, false);
        }
    }
}

TEST_F(RecordCases, HowAFileWasSavedDoesNotMatter) {
    for (const nlohmann::json& expected : expectations()) {
        const std::string file = expected["file"];
        if (expected["exit"] != 0) {
            continue;
        }
        for (const std::string saved :
             {R"(sed 's/$/\r/')", R"(tr '\n' '\r')", "sed 'G;1i\\ '",
              R"(tr a-z A-Z | sed 's/:TRUE/:true/g;s/:FALSE/:false/g')", "tr A-Z a-z",
              R"(sed '1s/^/\xef\xbb\xbf/')", "iconv -f UTF-8 -t UTF-16"}) {
            SCOPED_TRACE(file + " | " + saved);
            expect_games(run("iconv -f GB2312 -t UTF-8 " + file + " | " + saved +
                             " | hex-record convert - --to jsonl"),
                         expected, saved.starts_with("tr a"));
        }
    }
}

} // namespace
} // namespace hexarena::test
