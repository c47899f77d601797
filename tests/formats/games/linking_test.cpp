#include <gmock/gmock.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena::test {
namespace {

TEST(Linking, RecordsNeedNoDatabaseAndNoProcessControl) {
    const std::vector<std::string_view> libraries = split_words(HEXARENA_GAMES_LINKS);
    ASSERT_THAT(libraries, testing::Contains("hexarena_core")) << "an indirect use is missing";
    for (const std::string_view library : libraries) {
        EXPECT_THAT(library, testing::Not(testing::AnyOf("hexarena_os", "hexarena_process",
                                                         "hexarena_store")));
        EXPECT_FALSE(library.starts_with("SQLite")) << library;
    }
}

} // namespace
} // namespace hexarena::test
