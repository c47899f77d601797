#include <cstdlib>

#include <gtest/gtest.h>

#include "lib/base/os/file.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {

TEST(SchemaFile, IsWhatTheTablesOfSettingsGenerate) {
    const std::filesystem::path file = test::source_dir() / "docs/tournament.schema.json";
    if (std::getenv("HEXARENA_REWRITE_SCHEMA") != nullptr) {
        write_file(file, tournament_schema(executor_schema()));
    }
    EXPECT_TRUE(read_file(file) == tournament_schema(executor_schema()))
        << file << " is out of date. To rewrite it, run\n  HEXARENA_REWRITE_SCHEMA=1 "
        << test::shell_word(test::binary_dir() / "tests/bin/test-config");
}

} // namespace hexarena
