#include "lib/event/config/config_file.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/config/made_entries.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

PlayerConfig player_with(const std::string& keys) {
    return parse_config(R"({"engines": [{"name": "a", "command": "x 'y z'")" + keys +
                            R"(}, {"name": "b", "human": true}]})",
                        "t.json")
        .players.front();
}

TEST(EngineSettings, TheProtocolIsGtpUnlessAnotherIsNamed) {
    EXPECT_EQ(player_with("").entrant.engine.protocol, "gtp");
    EXPECT_EQ(player_with(R"(, "protocol": "havana")").entrant.engine.protocol, "havana");
    EXPECT_THAT([] { player_with(R"(, "protocol": 2)"); },
                ThrowsMessage<UsageError>(HasSubstr("\"engines[0].protocol\" must be text")));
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
                ThrowsMessage<UsageError>(HasSubstr("[unknown-key]")));
}

/// The limits of an entry that has these keys, and matches a folder, a script or a network.
Confinement limits_of(const std::string& keys) {
    const test::Sandbox box;
    for (const char* name : {"class/ada/run", "class/bo/run", "ada.py", "bo.py", "1.pt", "2.pt"}) {
        box.write(name, "");
    }
    return parse_config(R"({"engines": [{)" + keys + "}]}", box / "t.json")
        .players.front()
        .entrant.engine.launch.confinement;
}

TEST(Submissions, AreConfinedWhereverTheirCodeComesFromTheMatch) {
    for (const char* keys :
         {R"("for_each": "class/*", "folder": "{path}", "command": "./run")",
          R"("for_each": "class/*", "command": "{path}/run")",
          R"("for_each": "class/*", "command": "nice -n 5 python3 -u class/{stem}/run")",
          R"("for_each": "class/*", "command": "java -cp {path} Main")",
          R"("for_each": "class/*", "command": ["sh", "-c", "cd {path} && ./run"])",
          R"("for_each": "*.py", "protocol": "python", "command": "{path}")"}) {
        EXPECT_EQ(limits_of(keys), limits_of_submissions()) << keys;
    }
    EXPECT_TRUE(limits_of_submissions().pause);
}

TEST(Submissions, AreNotTheNetworksOfTheUsersOwnEngine) {
    for (const char* keys : {R"("for_each": "*.pt", "command": "./engine --net {path}")",
                             R"("for_each": "*.pt", "command": "python3 engine.py {path}")",
                             R"("for_each": "class/*", "command": "./engine --model {path}")"}) {
        EXPECT_EQ(limits_of(keys), Confinement()) << keys;
    }
}

} // namespace
} // namespace hexarena
