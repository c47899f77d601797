// The five layers of docs/architecture.md and their rules.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/formats/format.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

struct Module {
    int layer = 0;
    std::string folder;
    std::string name;
    std::set<std::string> uses; ///< The names that its CMake target gives.
};

/// As CMake has listed them.
const std::vector<Module>& modules() {
    static const std::vector<Module> all = [] {
        std::vector<Module> listed;
        const std::string text = read_file(binary_dir() / "modules.txt");
        for (const std::string_view line : split(trim(text), '\n')) {
            const std::vector<std::string_view> views = split_words(line);
            const std::vector<std::string> words(views.begin(), views.end());
            listed.push_back({std::stoi(words.at(0)),
                              words.at(1),
                              words.at(2),
                              {words.begin() + 3, words.end()}});
        }
        return listed;
    }();
    return all;
}

/// The innermost module whose folder holds the path.
const Module* module_of(std::string_view path) {
    const Module* found = nullptr;
    for (const Module& module : modules()) {
        if (path.starts_with(module.folder + '/') &&
            (found == nullptr || module.folder.size() > found->folder.size())) {
            found = &module;
        }
    }
    return found;
}

/// The text of each C++ file of the product, by its path in the checkout.
std::map<std::string, std::string> product_sources() {
    std::map<std::string, std::string> sources;
    for (const char* top : {"lib", "formats", "tools"}) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(source_dir() / top)) {
            if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp") {
                sources[relative(entry.path(), source_dir())] = read_file(entry.path());
            }
        }
    }
    return sources;
}

bool holds_any(std::string_view line, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return line.find(word) != line.npos; });
}

std::string fault_of_include(const Module& module, const Module* used) {
    if (used == nullptr) {
        return "it is outside the layers";
    }
    if (used->layer > module.layer) {
        return "it is in a higher layer";
    }
    if (used == &module || used->layer < module.layer) {
        return "";
    }
    if (module.layer == 3) {
        return "an edge uses no other edge";
    }
    return module.uses.contains(used->name) ? "" : "the module's target does not name it";
}

/// The classes are private to their folder, so other code could tell them apart only by name.
bool knows_a_format(std::string_view line) {
    const auto is_named = [&](const AnyFormat& format) {
        const std::string name = fmt::format(R"("{}")", format->traits().name);
        return holds_any(line, {"== " + name, "!= " + name, name + " ==", name + " !="});
    };
    return std::ranges::any_of(all_formats(), is_named) ||
           holds_any(line, {"traits().name ==", "traits().name !=", "typeid("}) ||
           (holds_any(line, {"\"lib/event/formats/"}) && !holds_any(line, {"/format.hpp"}));
}

/// The rule that a line of code in this file breaks, or nothing.
std::string broken_rule(std::string_view path, std::string_view line) {
    const Module* module = module_of(path);
    line = line.substr(0, line.find("// "));
    if (module == nullptr) {
        return "the file is in no module";
    }
    if (module->name == "interface" && path.ends_with(".hpp")) {
        return ""; // It gathers the headers of all that it documents.
    }
    if (module->layer == 2 && holds_any(line, {"\"lib/base/os/", "\"lib/base/process/", "<fstream>",
                                               "<unistd.h>", "<fcntl.h>", "<cstdio>"})) {
        return "layer 2 uses no files or processes";
    }
    if (module->name != "store" &&
        holds_any(line, {"<SQLiteCpp/", "<sqlite3.h>", "\"lib/event/store/sql.hpp"})) {
        return "only the store has SQL";
    }
    if (module->layer < 5 &&
        holds_any(line, {"std::cout", "std::cerr", "std::clog", "ostream", "printf(", "fmt::print",
                         "std::exit(", " exit(", "::exit("})) {
        return "only layer 5 prints or exits";
    }
    // The bundled engine gives its own name over GTP.
    if (module->layer < 5 && module->name != "sparring" &&
        holds_any(line, {"hex-analyze\"", "hex-engine\"", "hex-rate\"", "hex-record\""})) {
        return "only layer 5 starts our own tools";
    }
    if (!path.starts_with("lib/event/formats/") && knows_a_format(line)) {
        return "only a format knows which it is";
    }
    constexpr std::string_view directive = "#include \"";
    return line.starts_with(directive)
               ? fault_of_include(*module, module_of(line.substr(directive.size())))
               : "";
}

} // namespace

TEST(Architecture, EveryLineKeepsTheRulesOfItsLayer) {
    const auto sources = product_sources();
    for (const auto& [path, text] : sources) {
        for (const std::string_view line : split(text, '\n')) {
            EXPECT_EQ(broken_rule(path, line), "") << path << ": " << line;
        }
    }
    EXPECT_GT(sources.size(), 100U);
}

TEST(Architecture, ThePageDoesNotTellFormatsApart) {
    int scripts = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(source_dir() / "lib/web/report/page")) {
        EXPECT_FALSE(knows_a_format(read_file(entry.path()))) << entry.path();
        ++scripts;
    }
    EXPECT_GT(scripts, 10);
}

TEST(Architecture, EachRuleCanBeBroken) {
    for (const auto& [path, line, rule] : std::vector<std::array<const char*, 3>>{
             {"lib/ratings/stats/a.cpp", "#include \"lib/game/rules/cell.hpp\"",
              "it is in a higher layer"},
             {"lib/game/play/a.cpp", "#include \"lib/base/os/file.hpp\"",
              "layer 2 uses no files or processes"},
             {"lib/game/rules/a.cpp", "#include \"lib/game/play/clock.hpp\"",
              "the module's target does not name it"},
             {"lib/event/config/a.cpp", "#include \"lib/event/store/state.hpp\"",
              "an edge uses no other edge"},
             {"lib/event/status/a.cpp", "#include <sqlite3.h>", "only the store has SQL"},
             {"lib/ratings/lists/a.cpp", "    std::cerr << text;", "only layer 5 prints or exits"},
             {"lib/web/report/a.cpp", "    start(\"./hex-rate\");",
              "only layer 5 starts our own tools"},
             {"tools/common/a.cpp", "#include \"examples/a.hpp\"", "it is outside the layers"},
             {"lib/event/run/a.cpp", "if (name == \"swiss\") {", "only a format knows which it is"},
             {"lib/web/report/a.cpp", "#include \"lib/event/formats/league.hpp\"",
              "only a format knows which it is"},
             {"lib/drawer/a.cpp", "", "the file is in no module"}}) {
        EXPECT_EQ(broken_rule(path, line), rule) << path;
    }
}

TEST(Architecture, NoTargetLinksWhatItsLayerMayNotUse) {
    for (const Module& module : modules()) {
        for (const Module& used : modules()) {
            if (module.uses.contains(used.name)) {
                EXPECT_EQ(broken_rule(module.folder + '/', "#include \"" + used.folder + '/'), "")
                    << module.name << " uses " << used.name;
            }
        }
    }
}

// All modules share one namespace, in which two types of one name would be mixed up silently.
TEST(Architecture, NoTwoHeadersDefineOneType) {
    std::map<std::string, std::string> owners;
    for (const auto& [path, text] : product_sources()) {
        for (const std::string_view line : split(text, '\n')) {
            const bool defines = (line.starts_with("class ") || line.starts_with("struct ") ||
                                  line.starts_with("enum class ")) &&
                                 line.find('{') != line.npos;
            if (defines && path.ends_with(".hpp")) {
                const std::string name(split_words(line)[line.starts_with("enum") ? 2 : 1]);
                EXPECT_EQ(owners.try_emplace(name, path).first->second, path) << name;
            }
        }
    }
    EXPECT_TRUE(owners.contains("GameRecord"));
}

TEST(Architecture, EveryModuleHasATestFolder) {
    for (const Module& module : modules()) {
        const std::string folder = module.folder.substr(module.folder.starts_with("lib/") ? 4 : 0);
        EXPECT_TRUE(module.layer == 5 || module.name == "entry" ||
                    is_directory(source_dir() / "tests" / folder))
            << module.folder;
    }
}

TEST(Architecture, TheManualNamesEveryModule) {
    const std::string page = read_file(source_dir() / "docs/architecture.md");
    for (const Module& module : modules()) {
        const std::string folder =
            module.folder.starts_with("tools/hex-") ? "tools/hex-NAME" : module.folder;
        EXPECT_THAT(page, testing::ContainsRegex(
                              fmt::format("(\n|, ){}(, [^ ]+)* +{} ", folder, module.layer)))
            << folder;
    }
}

// A circle of modules would have no end.
TEST(Architecture, NoChainOfModulesIsLong) {
    constexpr int most = 11;
    std::map<std::string, int> heights;
    for (int round = 0; round <= most; ++round) {
        for (const Module& module : modules()) {
            heights.try_emplace(module.name, 1);
            for (const std::string& used : module.uses) {
                heights[module.name] =
                    std::max(heights[module.name], heights.try_emplace(used, 1).first->second + 1);
            }
        }
    }
    EXPECT_THAT(heights, testing::Each(testing::Pair(testing::_, testing::Le(most))));
}

} // namespace hexarena::test
