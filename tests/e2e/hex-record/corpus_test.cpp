// Real records with independently computed answers, from the folder that HEXARENA_SHARED names.

#include "formats/sgf/parser.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

class RecordCorpus : public testing::Test, protected Sandbox {
protected:
    void SetUp() override {
        PATH_OR_SKIP(shared, "HEXARENA_SHARED");
        std::filesystem::create_directory_symlink(*shared / "corpus", path() / "corpus");
    }

    std::vector<json> json_lines(const std::string& command) const {
        return objects_in(run(command).out);
    }
};

/// Each node's depth and values, but for those that declare the format, and for a resignation or
/// the `RE` that takes its place.
std::vector<std::string> nodes_of(const std::string& sgf, bool with_values) {
    SgfTree tree;
    Findings findings;
    parse_sgf_tree(trim(sgf), tree, findings);
    std::vector<std::string> nodes;
    std::vector<int> depths;
    for (SgfTree::Node node = 0; node < tree.size(); ++node) {
        depths.push_back(node == 0 ? 0 : depths[tree.parent(node)] + 1);
        if (const SgfValue* only = tree.only_value(node);
            only != nullptr && only->raw == "resign") {
            continue;
        }
        std::string& text = nodes.emplace_back(std::to_string(depths[node]));
        for (const SgfValue& value : tree.values(node)) {
            if (value.id != "FF" && value.id != "AP" && value.id != "RE" && value.raw != "resign") {
                text += with_values ? std::string(value.id).append(value.raw) : "+";
            }
        }
    }
    return nodes;
}

TEST_F(RecordCorpus, LittleGolemGivesItsExpectedLines) {
    std::vector<json> expected = json_lines("gzip -dc corpus/little-golem.expected.jsonl.gz");
    std::vector<json> games =
        json_lines("hex-record convert corpus/little-golem --to jsonl --keep-invalid");
    ASSERT_EQ(games.size(), expected.size());
    for (std::size_t index = 0; index < games.size(); ++index) {
        expected[index].erase("file");
        games[index].erase("event");
        games[index].erase("name");
        ASSERT_EQ(games[index], expected[index]);
    }
    EXPECT_EQ(run("hex-record validate corpus/little-golem --unique").out,
              "13,328 games in 48 files: 13,326 valid, 2 invalid; 2 errors, 0 warnings.\n"
              "Skipped: 1,399 repeated records.\n");
}

TEST_F(RecordCorpus, LittleGolemSurvivesStrictSgf) {
    const std::string before =
        run("hex-record convert corpus/little-golem --to jsonl --metadata |"
            R"(sed -E 's/,"source_file":.*[0-9]}$/}/')").out;
    const Ran after =
        run("hex-record convert corpus/little-golem --to sgf --swap sides -o all.sgf;"
            "hex-record validate --strict all.sgf >&2 &&"
            "hex-record convert all.sgf --to hsgf | hex-record convert - --to jsonl --metadata");
    EXPECT_EQ(after.status, 0) << after.err;
    EXPECT_GT(before.size(), 1'000'000U);
    EXPECT_TRUE(after.out == before);
}

TEST_F(RecordCorpus, BenzeneGivesItsExpectedMovesAndWinners) {
    const std::vector<json> expected = json_lines("cat corpus/benzene.expected.jsonl");
    std::string command = "cd corpus/benzene && hex-record convert --to jsonl";
    for (const json& game : expected) {
        command += ' ' + shell_word(game["file"].get<std::string>());
    }
    const std::vector<json> games = json_lines(command);
    ASSERT_EQ(games.size(), 97U);
    for (std::size_t index = 0; index < games.size(); ++index) {
        for (const char* key : {"columns", "rows", "moves", "winner"}) {
            EXPECT_EQ(games[index][key], expected[index][key]) << expected[index]["file"];
        }
    }
}

TEST_F(RecordCorpus, BenzeneKeepsItsTrees) {
    int count = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(path() / "corpus/benzene")) {
        if (!entry.is_regular_file()) {
            continue;
        }
        ++count;
        // Every swap there is a side swap, and some are spelt in other ways.
        std::string source = read_file(entry);
        for (const std::string_view word : {"[swap-pieces]", "[SWAP]"}) {
            if (const std::size_t at = source.find(word); at != source.npos) {
                source.replace(at, word.size(), "[swap-sides]");
            }
        }
        const std::string convert = "hex-record convert --to sgf " + shell_word(entry);
        EXPECT_EQ(nodes_of(run(convert + " --swap sides").out, true), nodes_of(source, true))
            << entry;
        EXPECT_EQ(nodes_of(run(convert).out, false), nodes_of(source, false)) << entry;
    }
    EXPECT_EQ(count, 375);
    EXPECT_EQ(
        run("hex-record convert corpus/benzene --to sgf | hex-record convert - --to jsonl").out,
        run("hex-record convert corpus/benzene --to jsonl").out);
}

} // namespace
} // namespace hexarena::test
