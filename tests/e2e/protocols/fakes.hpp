#pragma once

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

/// An interpreter that has NumPy, as the start of a command.
inline const std::string& fake_python() {
    // Asked once, since `python3` may be a wrapper that is slow to start.
    static const std::string python =
        shell_word(trim(Sandbox()
                            .must_run("ask='import numpy, sys; print(sys.executable)'\n"
                                      R"(python3 -c "$ask" || /usr/bin/python3 -c "$ask")")
                            .out)) +
        " -B";
    return python;
}

/// A command that runs a file of fakes/, which may be followed by arguments.
inline std::string fake_command(const std::string& file) {
    return fake_python() + ' ' + shell_word(source_dir() / "tests/e2e/protocols/fakes") + '/' +
           file;
}

/// An entry of `engines` for a file of fakes/.
inline std::string fake_agent(const std::string& name, const std::string& protocol,
                              const std::string& file, const std::string& more = "") {
    return entry(name, fake_command(file),
                 R"("protocol": ")" + protocol + '"' + (more.empty() ? "" : ", " + more));
}

/// The key that makes a fake swap whenever it may.
inline constexpr const char* always_swaps = R"("environment": {"FAKE_SWAPS": "1"})";

inline bool has_swap(const GameRecord& game) {
    return game.moves.size() > 1 && game.moves[1].is_swap();
}

} // namespace hexarena::test
