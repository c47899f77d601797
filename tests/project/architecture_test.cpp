#include <map>
#include <set>

#include <gmock/gmock.h>

#include "lib/core/ascii.hpp"
#include "lib/os/file.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

std::map<std::string, int> rows_of_modules() {
    std::map<std::string, int> rows;
    int number = 0;
    for (const std::string_view row : split(HEXARENA_ROWS, '|')) {
        ++number;
        for (const std::string_view module : split_words(row)) {
            rows.emplace(module, number);
        }
    }
    return rows;
}

std::string module_of(std::string_view path) {
    return std::string(path.substr(0, path.find('/', path.find('/') + 1)));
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

} // namespace

TEST(Architecture, ModulesIncludeOnlyEarlierRows) {
    const std::map<std::string, int> rows = rows_of_modules();
    const std::string directive = "#include \"";
    int checked = 0;
    for (const auto& [path, text] : product_sources()) {
        for (const std::string_view line : split(text, '\n')) {
            const std::string used =
                line.starts_with(directive) ? module_of(line.substr(directive.size())) : "";
            if (!used.empty() && used != module_of(path)) {
                EXPECT_LT(rows.at(used), rows.at(module_of(path))) << path << ": " << line;
                ++checked;
            }
        }
    }
    EXPECT_GT(checked, 100);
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

TEST(Architecture, TheManualNamesEveryModule) {
    const std::string page = read_file(source_dir() / "docs/architecture.md");
    for (const auto& [module, row] : rows_of_modules()) {
        EXPECT_TRUE(module.starts_with("tools/hex-") ||
                    page.find("| `" + module + "` |") != page.npos)
            << module;
    }
}

} // namespace hexarena::test
