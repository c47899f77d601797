#include <gmock/gmock.h>

#include "lib/event/config/config_file.hpp"
#include "lib/event/config/engine_settings.hpp"

namespace hexarena {
namespace {

PlayerConfig player_with(const std::string& keys) {
    return parse_config(R"({"engines": [{"name": "a", "command": "x 'y z'")" + keys +
                            R"(}, {"name": "b", "human": true}]})",
                        "t.json")
        .players.front();
}

} // namespace

TEST(EngineSettings, TheProtocolIsGtpUnlessAnotherIsNamed) {
    EXPECT_EQ(player_with("").entrant.engine.protocol, "gtp");
    EXPECT_EQ(player_with(R"(, "protocol": "havana")").entrant.engine.protocol, "havana");
    EXPECT_THAT([] { player_with(R"(, "protocol": 2)"); },
                testing::ThrowsMessage<UsageError>(
                    testing::HasSubstr("\"engines[0].protocol\" must be text")));
}

TEST(EngineSettings, AnIdentityHasTheFactsThatAreSetInTheOrderOfTheFirstRelease) {
    EXPECT_EQ(serialise(identity_facts(player_with(R"(, "protocol": "gtp")"), {}, "abc")),
              R"({"command":"x 'y z'","sha256":"abc","time":"none"})");
    const PlayerConfig player = player_with(R"(, "protocol": "havana", "memory_mb": 64,
        "dialect": {"base": "benzene", "pipeline": false}, "folder": ".", "restart": true,
        "environment": {"B": "1 2", "A": "0"}, "setup": ["p 1", "q 2"], "start_timeout": 3)");
    EXPECT_EQ(serialise(identity_facts(player, {.main = Seconds(60)}, "abc")),
              R"({"command":"x 'y z'","sha256":"abc","time":"60","setup":"p 1; q 2",)"
              R"("environment":"A=d9282fe2bfe6b89c B=38828b17ccc62e91",)"
              R"("folder":".","memory_mb":"64",)"
              R"("dialect":"benzene pipeline=false","protocol":"havana"})");
}

TEST(EngineSettings, AHashIsStoredButIsNotAKeyOfAFile) {
    EXPECT_THAT([] { player_with(R"(, "sha256": "abc")"); },
                testing::ThrowsMessage<UsageError>(testing::HasSubstr("[unknown-key]")));
}

} // namespace hexarena
