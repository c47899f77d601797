#pragma once

#include "tests/support/harness.hpp"

namespace hexarena::test {

/// A sandbox with a finished tournament, `t.json` and `t.db`, on which every command can work.
class Workshop : public Sandbox {
public:
    /// `name` is that of the tournament and of one engine, as it is written in JSON.
    explicit Workshop(const std::string& name = "ada") {
        write("t.json", R"({"name": ")" + name + R"(", "board": 4, "games": 16, "engines": [
            {"name": ")" + name +
                            R"(", "command": "hex-engine --level random --seed {seed}"},
            {"name": "bo", "command": "hex-engine --level random --seed {seed}"}]})");
        EXPECT_EQ(run("hex-tourney run t.json").status, 0);
    }
};

/// Every command that reads `t.db` and prints a result.
inline const std::vector<std::string> printing_commands{
    "hex-tourney run t.json",
    "hex-tourney status t.db",
    "hex-tourney games t.db",
    "hex-record validate t.db",
    "hex-record convert t.db --to sgf",
    "hex-record show t.db --game 1",
    "hex-record render t.db --game 1",
    "hex-record duplicates t.db",
    "hex-rate table t.db",
    "hex-rate compare t.db --name bo",
    "hex-rate history t.db",
    "hex-rate sprt t.db",
    "hex-rate report t.db -o -",
    "hex-analyze solve t.db --game 1 --move 3",
    "hex-analyze review t.db --game 1",
    "hex-analyze openings t.db",
    "hex-analyze book t.db --depth 1 --min-games 1 --tolerance 0.5 --format markdown",
};

/// Each ends with the option that takes a file to write.
inline const std::vector<std::string> writing_commands{
    "hex-record convert t.db --to sgf -o",
    "hex-record render t.db --game 1 -o",
    "hex-rate report t.db -o",
    "hex-analyze solve --board 4 --svg",
    "hex-analyze review t.db --game 1 -o",
    "hex-analyze review t.db --game 1 --svg",
    "hex-analyze openings t.db --svg",
    "hex-analyze book t.db --depth 1 --min-games 1 --tolerance 0.5 -o",
};

} // namespace hexarena::test
