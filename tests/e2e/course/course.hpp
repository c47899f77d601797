#pragma once

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

/// A league whose entrants are folders of `submissions/`, each with a `run.sh`.
class Course : public League {
public:
    static constexpr const char* plays = "exec hex-engine --level random --seed $1\n";

    /// `more` holds further keys of the one entry, as JSON. There is no sandbox unless `settings`
    /// asks for it.
    explicit Course(std::string settings, const std::string& more = "") {
        if (settings.find("sandbox") == settings.npos) {
            settings.insert(0, settings.empty() ? R"("sandbox": false)" : R"("sandbox": false, )");
        }
        configure(settings, {R"({"for_each": "submissions/*", "folder": "{path}",
                                 "command": ["./run.sh", "{seed}"])" +
                             (more.empty() ? "" : ", " + more) + '}'});
    }

    void submit(const std::string& name, const std::string& script = plays) const {
        permissions(write("submissions/" + name + "/run.sh", "#!/bin/bash\n" + script),
                    std::filesystem::perms::owner_all);
    }

    /// All that `handouts` gives this entrant.
    std::string handout(const std::string& name) const {
        return must_run("[[ -d out ]] || hex-tourney handouts t.db -o out; cat " +
                        shell_word("out/" + name) + "/*")
            .out;
    }
};

/// A script that is a GTP engine until it is asked for a move, and then runs `commands`.
inline std::string at_first_move(const std::string& commands) {
    return "while read -r word _; do [[ $word == genmove ]] && break; printf '=\\n\\n'; done\n" +
           commands + '\n';
}

} // namespace hexarena::test
