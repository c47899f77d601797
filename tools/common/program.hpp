#pragma once

#include <functional>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace hexarena {

/// A tool, or one of its subcommands.
struct ToolCommand {
    /// Does the work, writing results to `std::cout`, and returns the exit status. It throws
    /// `UsageError` for bad usage or configuration, and `Error` for other failures.
    using Action = std::function<int()>;

    std::string name;
    int place = 0; ///< Subcommands are listed in `--help` in rising order of this.
    std::string summary;
    std::string examples; ///< Command lines, one a line, for the end of `--help`.
    /// Adds the options, and returns what to do once they are parsed. A tool that has subcommands
    /// leaves it empty.
    std::function<Action(CLI::App&)> define;
};

/// A `ToolCommand::define` that passes the same `Options` first to `add_options` and later to
/// `work`.
template <typename Options, typename Work>
auto options_and_work(void (*add_options)(CLI::App&, Options&), Work work) {
    return [=](CLI::App& command) -> ToolCommand::Action {
        const auto options = std::make_shared<Options>();
        add_options(command, *options);
        return [=] { return work(*options); };
    };
}

/// The subcommands of the tool that calls it. The build defines this function from the tool's
/// folder: each NAME.cpp there that has no header, apart from main.cpp, must define
/// `ToolCommand NAME_command()`.
std::vector<ToolCommand> subcommands_in_folder();

/// Parses the command line and does what it asks. Provides `--help` and `--version`, and turns an
/// exception into one message and the documented exit status, which it returns.
int run_tool(const ToolCommand& tool, std::vector<ToolCommand> subcommands, int argc, char** argv);

} // namespace hexarena
