#include "tools/common/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"

namespace hexarena {
namespace {

constexpr const char* format_help = "How to print the result";

} // namespace

CLI::Option* add_word(CLI::App& command, const std::string& name,
                      const std::vector<std::string>& words, const std::string& help,
                      const std::function<void(int)>& take) {
    const std::string choices = fmt::to_string(fmt::join(words, "|"));
    const auto choose = [=](const std::string& word) {
        const auto index = enumerator_named<int>(to_lower(word), words);
        if (!index) {
            throw UsageError(fmt::format("{} takes {} here, not \"{}\"{}", split(name, ',').front(),
                                         choices, word, suggest_near_miss(word, words)));
        }
        take(*index);
    };
    return command.add_option_function<std::string>(name, choose, help)->type_name(choices);
}

CLI::Option* add_text_option(CLI::App& command, const char* name, const char* value_name,
                             const char* help, const TakeText& take) {
    return command.add_option_function<std::string>(name, take, help)->type_name(value_name);
}

CLI::Option* add_repeatable_option(CLI::App& command, const char* name, const char* value_name,
                                   const char* help, const TakeText& take) {
    return add_text_option(command, name, value_name, help, take)->trigger_on_parse();
}

void add_force_option(CLI::App& command, const std::vector<bool*>& flags) {
    const auto force = [flags] {
        for (bool* flag : flags) {
            *flag = true;
        }
    };
    command.add_flag_callback("--force", force, "Replace whatever file is in the way");
}

void add_format_option(CLI::App& command, OutputFormat& format) {
    add_choice(command, "--format", format, OutputFormat::text, {"text", "json"}, format_help);
}

void add_table_format_option(CLI::App& command, OutputFormat& format) {
    add_choice(command, "--format", format, OutputFormat::text, {"text", "json", "csv", "markdown"},
               format_help);
}

void add_database_argument(CLI::App& command, std::filesystem::path& database) {
    command.add_option("DB", database, "A tournament database")->type_name("FILE")->required();
}

} // namespace hexarena
