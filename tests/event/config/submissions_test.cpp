#include <gtest/gtest.h>

#include "lib/event/config/config_file.hpp"
#include "lib/event/config/submissions.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {
namespace {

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

} // namespace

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

} // namespace hexarena
