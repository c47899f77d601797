#include "tools/common/program.hpp"

#include <algorithm>
#include <csignal>
#include <exception>
#include <iostream>
#include <string_view>
#include <utility>
#include <vector>

#include <CLI/CLI.hpp>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/core/version.hpp"
#include "lib/base/os/descriptor.hpp"
#include "tools/common/man_page_and_completion.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

std::string examples_footer(const std::string& examples) {
    std::string footer = "Examples:";
    for (const std::string_view line : split(trim(examples), '\n')) {
        footer.append("\n  ").append(line);
    }
    return footer;
}

/// Prints the examples as they are written. CLI11 2.5 and later would break their lines.
class HelpFormatter : public CLI::Formatter {
public:
    std::string make_help(const CLI::App* app, std::string name,
                          CLI::AppFormatMode mode) const override {
        return Formatter::make_help(app, std::move(name), mode) + Formatter::make_footer(app);
    }

    std::string make_footer(const CLI::App*) const override { return ""; }
};

const CLI::App& innermost_command(const CLI::App& app) {
    const auto chosen = app.get_subcommands();
    return chosen.empty() ? app : *chosen.front();
}

/// Names the argument that was not understood, where CLI11 would report the option that is missing
/// as a result.
std::string explain_usage_error(const CLI::App& app, const CLI::ParseError& error) {
    const std::vector<std::string> extras = app.remaining(true);
    if (extras.empty()) {
        return error.what();
    }
    const CLI::App& command = innermost_command(app);
    std::vector<std::string> known;
    for (const CLI::App* subcommand : command.get_subcommands({})) {
        known.push_back(subcommand->get_name());
    }
    for (const CLI::Option* option : command.get_options()) {
        known.push_back(option->get_name());
    }
    return "unexpected \"" + extras.front() + '"' + suggest_near_miss(extras.front(), known);
}

/// Returns false if the command line asked only for help or the like, which has been printed.
bool parse_arguments(CLI::App& app, int argc, char** argv) {
    // These are not documented options. The build uses them to generate the installed files.
    if (const std::string_view word = argc == 2 ? argv[1] : "";
        word == "--manual-page" || word == "--bash-completion") {
        std::cout << (word == "--manual-page" ? manual_page(app) : bash_completion(app));
        return false;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return false;
    }
    return true;
}

} // namespace

int run_tool(const ToolCommand& tool, std::vector<ToolCommand> subcommands, int argc, char** argv) {
    CLI::App app(tool.summary, tool.name);
    app.formatter(std::make_shared<HelpFormatter>());
    app.group("Subcommands"); // CLI11's own heading depends on its version.
    app.footer(examples_footer(tool.examples));
    app.set_version_flag("--version", tool.name + ' ' + std::string(version()));
    ToolCommand::Action chosen = tool.define ? tool.define(app) : nullptr;
    std::ranges::stable_sort(subcommands, {}, &ToolCommand::place);
    for (const ToolCommand& subcommand : subcommands) {
        app.require_subcommand(1);
        CLI::App& command = *app.add_subcommand(subcommand.name, subcommand.summary);
        command.footer(examples_footer(subcommand.examples));
        command.callback([&chosen, action = subcommand.define(command)] { chosen = action; });
    }

    const auto fail = [&](std::string_view message, int status) {
        std::cerr << app.get_name() << ": error: " << printable_lines(message) << '\n';
        return status;
    };
    // A limit on file size and a closed pipe are then failed writes, like a full disk, and what
    // is in progress can be stored.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    occupy_closed_streams();
    try {
        StandardOutput output;
        const int status = parse_arguments(app, argc, argv) ? chosen() : 0;
        output.finish();
        return status;
    } catch (const CLI::ParseError& error) {
        const CLI::App& command = innermost_command(app);
        const std::string words = &command == &app ? "" : ' ' + command.get_name();
        return fail(explain_usage_error(app, error) + "\nSee " + app.get_name() + words + " --help",
                    2);
    } catch (const ClosedPipe&) {
        return 128 + SIGPIPE;
    } catch (const AlreadyReported&) {
        return 1;
    } catch (const PlacedUsageError& error) {
        std::cerr << printable_lines(error.what()) << '\n';
        return 2;
    } catch (const UsageError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

} // namespace hexarena
