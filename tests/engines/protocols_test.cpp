#include <gmock/gmock.h>

#include "lib/base/core/error.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

TEST(Protocols, AnUnknownOneIsRefusedWithTheChoices) {
    const EngineSpec spec{.name = "ada", .protocol = "uci"};
    const auto is_refused = testing::ThrowsMessage<UsageError>(testing::HasSubstr(
        R"(the engine "ada" has the unknown protocol "uci"; the choices are gtp)"));
    EXPECT_THAT([&] { require_known_protocol(spec); }, is_refused);
    EXPECT_THAT([&] { start_engine(spec); }, is_refused);
}

TEST(Protocols, TheDefaultIsGtp) {
    // It answers every command, `name` included, with the seed that it was given.
    const EngineSpec spec{
        .name = "ada",
        .launch = {
            .arguments = {"/bin/sh", "-c", R"(while read -r _; do printf '= {seed}\n\n'; done)"}}};
    const auto engine = start_engine(spec, 42);
    engine->prepare({}, {});
    EXPECT_EQ(engine->identity().name, "42");
    EXPECT_EQ(engine->identity().dialect, "gtp");
}

} // namespace
} // namespace hexarena
