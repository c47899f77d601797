#pragma once

// Options whose values are checked. Each target must outlive the parsing, and keeps its value when
// the option is not given.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "formats/table/table.hpp"

namespace hexarena {

/// Adds an option that takes one of `words`, in either case, and passes its index to `take`.
CLI::Option* add_word(CLI::App& command, const std::string& name,
                      const std::vector<std::string>& words, const std::string& help,
                      const std::function<void(int)>& take);

/// The same for an enumeration: the words stand for its enumerators in order, from `first`.
template <typename Enum, typename Target>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target, Enum first,
                        const std::vector<std::string>& words, const std::string& help) {
    return add_word(command, name, words, help, [&target, first](int index) {
        target = static_cast<Enum>(static_cast<int>(first) + index);
    });
}

/// Adds an option that takes a number from `least` to `most`. `type` names the value in the help.
template <typename Number, typename Bound>
CLI::Option* add_number(CLI::App& command, const std::string& name, Number& number, Bound least,
                        Bound most, const std::string& type, const std::string& help) {
    // CLI11's range check lets NaN through.
    const auto refuse_nan = [](const std::string& text) {
        return text.find_first_of("nN") == text.npos ? "" : text + " is not a number";
    };
    return command.add_option(name, number, help)
        ->check(refuse_nan)
        ->check(CLI::Range(least, most).description(""))
        ->type_name(type);
}

using TakeText = std::function<void(const std::string&)>;

/// Adds an option whose value is passed to `take`. `value_name` names it in the help.
CLI::Option* add_text_option(CLI::App& command, const char* name, const char* value_name,
                             const char* help, const TakeText& take);

/// The same for an option that may be given several times.
CLI::Option* add_repeatable_option(CLI::App& command, const char* name, const char* value_name,
                                   const char* help, const TakeText& take);

/// Adds `--force`, which sets each of these flags.
void add_force_option(CLI::App& command, const std::vector<bool*>& flags);

/// Adds `--format text|json`.
void add_format_option(CLI::App& command, OutputFormat& format);

/// The same with `csv` and `markdown`, for a command whose result is a table.
void add_table_format_option(CLI::App& command, OutputFormat& format);

/// Adds the argument DB, for a tournament database.
void add_database_argument(CLI::App& command, std::filesystem::path& database);

} // namespace hexarena
