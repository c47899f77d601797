#pragma once

// Header-only, so that only tests which link hexarena::store need it.

#include <csignal>
#include <fstream>
#include <thread>

#include "lib/base/core/ascii.hpp"
#include "lib/event/store/reader.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {

/// An entry of `engines`; `more` holds further keys, as JSON.
inline std::string entry(const std::string& name, const std::string& command,
                         const std::string& more = "") {
    return R"({"name": ")" + name + R"(", "command": ")" + command + '"' +
           (more.empty() ? "" : ", " + more) + '}';
}

/// An entry for a seeded `fake-engine` with these options.
inline std::string fake(const std::string& name, const std::string& options = "",
                        const std::string& more = "") {
    return entry(name, "fake-engine seed={seed} " + options, more);
}

/// A sandbox with a tournament in `t.json`, which is stored in `t.db`.
class League : public Sandbox {
public:
    static constexpr const char* command = "hex-tourney run t.json --db t.db";

    League() = default;
    League(const std::string& settings, const std::vector<std::string>& engines) {
        configure(settings, engines);
    }

    /// `settings` holds the keys other than `engines`, as JSON.
    void configure(const std::string& settings, const std::vector<std::string>& engines) const {
        std::string text = '{' + settings + (settings.empty() ? "" : ",") + "\n\"engines\": [";
        for (const std::string& engine : engines) {
            text.append(&engine == engines.data() ? "\n" : ",\n").append(engine);
        }
        write("t.json", text + "]}\n");
    }

    Ran play(const std::string& flags = "") const { return run(command + (' ' + flags)); }

    /// Runs `script` while the tournament plays in the background as process `$manager`, with its
    /// standard error in `progress`. `await CONDITION` waits for a shell condition, up to a minute.
    /// `status` prints the status as JSON, and `saved_moves N` is true if a game in progress has N.
    Ran play_while(const std::string& script) const {
        const std::string functions = R"sh(
            await() {
                local limit=$((SECONDS + 60))
                until eval "$1"; do
                    ((SECONDS < limit)) || { kill -9 $manager; exit 99; }
                    sleep 0.02
                done
            }
            status() { hex-tourney status t.db --format json 2>/dev/null; }
            saved_moves() { status | grep -Eq "\"moves\":\[(\"[^\"]*\",?){$1}"; }
            : >progress
        )sh";
        return run(functions + command + " >results 2>progress & manager=$!\n" + script);
    }

    std::vector<GameRecord> games(const std::string& database = "t.db") const {
        std::vector<GameRecord> records;
        Database stored(path() / database, Database::Access::read);
        read_stored_games(stored,
                          [&](GameRecord&& record) { records.push_back(std::move(record)); });
        return records;
    }

    /// How many of the processes listed in a `mark` file are alive, given ten seconds to die.
    int survivors(const std::string& marks) const {
        const std::string ids = read(marks);
        std::vector<std::string_view> alive = split_words(ids);
        for (int attempt = 0; attempt < 500 && !alive.empty(); ++attempt) {
            std::this_thread::sleep_for(Seconds(attempt == 0 ? 0 : 0.02));
            std::erase_if(alive, [](std::string_view id) {
                // A zombie has no command line.
                return std::ifstream("/proc/" + std::string(id) + "/cmdline").get() < 0;
            });
        }
        return static_cast<int>(alive.size());
    }
};

inline const std::string& winner_of(const GameRecord& game) {
    return game.players[game.result.value().winner];
}

} // namespace hexarena::test
