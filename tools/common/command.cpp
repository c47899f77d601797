#include "tools/common/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/core/version.hpp"

namespace hexarena {
namespace {

constexpr const char* format_help = "How to print the result";

/// Prints the examples as they are written. CLI11 2.5 and later would break their lines.
class HelpFormatter : public CLI::Formatter {
public:
    std::string make_help(const CLI::App* app, std::string name,
                          CLI::AppFormatMode mode) const override {
        return Formatter::make_help(app, std::move(name), mode) + Formatter::make_footer(app);
    }

    std::string make_footer(const CLI::App*) const override { return ""; }
};

} // namespace

ToolCommand::ToolCommand(const std::string& name, const char* summary, const char* examples)
    : ToolCommand(name, 0, summary, examples) {
    app_->set_version_flag("--version", name + ' ' + std::string(version()));
}

ToolCommand::ToolCommand(const std::string& name, int place, const char* summary,
                         const char* examples)
    : app_(std::make_shared<CLI::App>(summary, name)), place_(place) {
    app_->formatter(std::make_shared<HelpFormatter>());
    app_->group("Subcommands"); // CLI11's own heading depends on its version.
    app_->footer(fmt::format("Examples:\n  {}", fmt::join(split(examples, '\n'), "\n  ")));
}

CLI::Option* ToolCommand::flag(const char* name, bool& target, const char* help) {
    return app_->add_flag(name, target, help);
}

std::string ToolCommand::refuse_nan(const std::string& text) {
    return text.find_first_of("nN") == text.npos ? "" : text + " is not a number";
}

CLI::Option* ToolCommand::word(const char* name, const std::vector<std::string>& words,
                               const char* help, const std::function<void(int)>& take) {
    const std::string choices = fmt::to_string(fmt::join(words, "|"));
    return text(name, choices.c_str(), help, [=](const std::string& given) {
        const auto index = enumerator_named<int>(to_lower(given), words);
        if (!index) {
            throw UsageError(fmt::format("{} takes {} here, not \"{}\"{}", split(name, ',').front(),
                                         choices, given, suggest_near_miss(given, words)));
        }
        take(*index);
    });
}

CLI::Option* ToolCommand::text(const char* name, const char* value_name, const char* help,
                               const TakeText& take) {
    return app_->add_option_function<std::string>(name, take, help)->type_name(value_name);
}

CLI::Option* ToolCommand::repeatable(const char* name, const char* value_name, const char* help,
                                     const TakeText& take) {
    return text(name, value_name, help, take)->trigger_on_parse();
}

void ToolCommand::force(const std::vector<bool*>& flags) {
    const auto set_all = [flags] {
        for (bool* is_forced : flags) {
            *is_forced = true;
        }
    };
    app_->add_flag_callback("--force", set_all, "Replace whatever file is in the way");
}

void ToolCommand::format(OutputFormat& target) {
    choice("--format", target, OutputFormat::text, {"text", "json"}, format_help);
}

void ToolCommand::table_format(OutputFormat& target) {
    choice("--format", target, OutputFormat::text, {"text", "json", "csv", "markdown"},
           format_help);
}

} // namespace hexarena
