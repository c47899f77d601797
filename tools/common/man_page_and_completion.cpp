#include "tools/common/man_page_and_completion.hpp"

#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/version.hpp"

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

} // namespace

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

} // namespace hexarena
