#include "tools/common/program.hpp"

#include <csignal>
#include <exception>
#include <iostream>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/core/version.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/terminal/standard_output.hpp"
#include "tools/common/man_page_and_completion.hpp"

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

} // namespace

Program::Program(const std::string& name, const std::string& summary, const std::string& examples)
    : app_(summary, name) {
    app_.formatter(std::make_shared<HelpFormatter>());
    app_.group("Subcommands"); // CLI11's own heading depends on its version.
    app_.footer(examples_footer(examples));
    app_.set_version_flag("--version", name + ' ' + std::string(version()));
}

CLI::App& Program::command(const std::string& name, const std::string& summary,
                           const std::string& examples, Action action) {
    app_.require_subcommand(1);
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.footer(examples_footer(examples));
    command.callback([this, action = std::move(action)] { chosen_ = action; });
    return command;
}

CLI::App& Program::only_command(Action action) {
    chosen_ = std::move(action);
    return app_;
}

int Program::parse_and_act(int argc, char** argv) {
    // These are not documented options. The build uses them to generate the installed files.
    if (const std::string_view word = argc == 2 ? argv[1] : "";
        word == "--manual-page" || word == "--bash-completion") {
        std::cout << (word == "--manual-page" ? manual_page(app_) : bash_completion(app_));
        return 0;
    }
    try {
        app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app_.exit(request);
    }
    return chosen_();
}

int Program::run(int argc, char** argv) {
    const auto fail = [&](std::string_view message, int status) {
        std::cerr << app_.get_name() << ": error: " << printable_lines(message) << '\n';
        return status;
    };
    // A limit on file size and a closed pipe are then failed writes, like a full disk, and what
    // is in progress can be stored.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    occupy_closed_streams();
    try {
        StandardOutput output;
        const int status = parse_and_act(argc, argv);
        output.finish();
        return status;
    } catch (const CLI::ParseError& error) {
        const CLI::App& command = innermost_command(app_);
        const std::string words = &command == &app_ ? "" : ' ' + command.get_name();
        return fail(
            explain_usage_error(app_, error) + "\nSee " + app_.get_name() + words + " --help", 2);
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
