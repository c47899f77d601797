#include "tools/common/program.hpp"

#include <algorithm>
#include <csignal>
#include <exception>
#include <iostream>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/core/version.hpp"
#include "lib/base/os/descriptor.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

/// One line of text that roff will not take for a request.
std::string roff_line(std::string_view text) {
    std::string line = "\\&";
    for (const char c : text) {
        line += c == '\\'   ? "\\e"
                : c == '-'  ? "\\-"
                : c == '\'' ? "\\(aq"
                : c == '\n' ? " "
                            : std::string(1, c);
    }
    return line + '\n';
}

std::string roff_options_and_examples(const CLI::App& command) {
    std::string text;
    for (const CLI::Option* option : command.get_options()) {
        const std::string value = option->nonpositional() ? ' ' + option->get_type_name() : "";
        text += ".TP\n.B\n" + roff_line(trim(option->get_name(false, true) + value)) +
                roff_line(option->get_description());
    }
    text += ".PP\n.nf\n";
    const std::string examples = command.get_footer();
    for (const std::string_view line : split(examples, '\n')) {
        text += roff_line(line);
    }
    return text + ".fi\n";
}

std::string long_options_of(const CLI::App& command) {
    std::string words;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            words += " --" + name;
        }
    }
    return words;
}

/// The man page, in roff. Like the completion, it is made from the options, so that it cannot get
/// out of date.
std::string manual_page(const CLI::App& tool) {
    const std::vector<const CLI::App*> commands = tool.get_subcommands({});
    std::string page = fmt::format(".TH {} 1 \"\" \"Hexarena {}\"\n", tool.get_name(), version());
    page += ".SH NAME\n" + roff_line(tool.get_name() + " - " + tool.get_description());
    page += ".SH SYNOPSIS\n" +
            roff_line(tool.get_name() + (commands.empty() ? "" : " COMMAND") + " [OPTIONS]");
    page += ".SH OPTIONS\n" + roff_options_and_examples(tool);
    page += commands.empty() ? "" : ".SH COMMANDS\n";
    for (const CLI::App* command : commands) {
        page += ".SS " + command->get_name() + '\n' + roff_line(command->get_description()) +
                roff_options_and_examples(*command);
    }
    return page +
           ".SH EXIT STATUS\n0 when done, 1 for faults in the input or a failed run, 2 for bad "
           "usage or configuration, and 128 + the signal when interrupted.\n"
           ".SH SEE ALSO\nThe manual in share/doc/hexarena.\n";
}

/// A script for bash-completion.
std::string bash_completion(const CLI::App& tool) {
    std::string names;
    std::string cases;
    for (const CLI::App* command : tool.get_subcommands({})) {
        names += ' ' + command->get_name();
        cases += fmt::format("    {}) options='{}' ;;\n", command->get_name(),
                             trim(long_options_of(*command)));
    }
    // With nothing to offer, bash falls back on the names of files.
    return fmt::format(R"sh(_{0}() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} options
    case ${{COMP_WORDS[1]}} in
{1}    *) options='{2}' ;;
    esac
    COMPREPLY=()
    if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
    elif ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -W '{3}' -- "$word")
    fi
}}
complete -o default -F _{0} {0}
)sh",
                       tool.get_name(), cases, trim(long_options_of(tool)), trim(names));
}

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
    CLI::App& app = *tool.app();
    std::ranges::stable_sort(subcommands, {}, &ToolCommand::place);
    for (const ToolCommand& subcommand : subcommands) {
        app.require_subcommand(1);
        app.add_subcommand(subcommand.app());
    }
    const auto run_chosen = [&] {
        const auto chosen = std::ranges::find_if(
            subcommands, [](const ToolCommand& subcommand) { return subcommand.app()->parsed(); });
        return (chosen == subcommands.end() ? tool : *chosen).run();
    };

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
        const int status = parse_arguments(app, argc, argv) ? run_chosen() : 0;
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
