#pragma once

#include <functional>
#include <string>

#include <CLI/CLI.hpp>

namespace hexarena {

/// What all tools share: `--version`, help with examples, and turning an exception into one message
/// and the documented exit status.
class Program {
public:
    /// Does a command's work, writing results to `std::cout`, and returns the exit status.
    using Action = std::function<int()>;

    /// `examples` holds command lines, one a line, for the end of `--help`.
    Program(const std::string& name, const std::string& summary, const std::string& examples);

    /// Adds a subcommand, and returns it so that options can be added.
    CLI::App& command(const std::string& name, const std::string& summary,
                      const std::string& examples, Action action);

    /// The same for a tool without subcommands.
    CLI::App& only_command(Action action);

    /// Parses the command line, runs the chosen action, and returns the exit status.
    int run(int argc, char** argv);

private:
    int parse_and_act(int argc, char** argv);

    CLI::App app_;
    Action chosen_;
};

} // namespace hexarena
