#include <filesystem>

#include <gmock/gmock.h>

#include "formats/source/destination.hpp"
#include "lib/base/core/error.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {
namespace {

TEST(Destination, ReplacesAFileOnlyAtCommit) {
    const test::Sandbox folder;
    const ByteSink out = [](std::string_view text) { ADD_FAILURE() << "printed " << text; };
    Destination file({.format = RecordFormat::sgf}, {folder.write("out.sgf", "old"), true}, {},
                     false, {}, out);
    file.add("one");
    file.add("two");
    EXPECT_EQ(folder.read("out.sgf"), "old");
    file.commit();
    EXPECT_EQ(folder.read("out.sgf"), "onetwo");
}

TEST(Destination, SplitsIntoNumberedFilesAndNeverReplacesThem) {
    const test::Sandbox folder;
    const ByteSink out = [](std::string_view text) { ADD_FAILURE() << "printed " << text; };
    const Target sgf{.format = RecordFormat::sgf};
    Destination games(sgf, {folder / "games"}, {}, true, {}, out);
    games.add("one");
    games.add("two");
    EXPECT_EQ(folder.read("games/000002.sgf"), "two");
    EXPECT_THROW(Destination(sgf, {folder / "games"}, {}, true, {}, out), UsageError);
}

} // namespace
} // namespace hexarena
