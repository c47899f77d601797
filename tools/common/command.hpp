#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <CLI/CLI.hpp>

#include "formats/table/table.hpp"

namespace hexarena {

/// A tool, or one of its subcommands: its help, its options and its work. Copies share them all.
///
/// Each option is stored in a target, which keeps its value when the option is not given and must
/// live as long as the command, as those from `keep` and `runs` do. `value_name` stands for the
/// value in the help. A name without dashes declares a positional argument.
class ToolCommand {
public:
    /// Does the work, writing results to `std::cout`, and returns the exit status. It throws
    /// `UsageError` for bad usage or configuration, and `Error` for other failures.
    using Action = std::function<int()>;
    using TakeText = std::function<void(const std::string&)>;

    /// A tool. `examples` are command lines, one a line, for the end of `--help`.
    ToolCommand(const std::string& name, const char* summary, const char* examples);

    /// A subcommand. They are listed in `--help` in rising order of `place`.
    ToolCommand(const std::string& name, int place, const char* summary, const char* examples);

    /// Returns a value that lives as long as the command.
    template <typename Value>
    Value& keep(Value value = {}) {
        const auto kept = std::make_shared<Value>(std::move(value));
        kept_.push_back(kept);
        return *kept;
    }

    /// Sets what to do once the options are parsed.
    void runs(Action action) { action_ = std::move(action); }

    /// The same for work that takes its options as one value, which is returned to be filled.
    template <typename Options>
    auto& runs(int (*work)(Options)) {
        auto& options = keep<std::remove_cvref_t<Options>>();
        runs([work, &options] { return work(options); });
        return options;
    }

    CLI::Option* flag(const char* name, bool& target, const char* help);

    /// An option whose target is a list takes one value each time that it is given.
    template <typename Target>
    CLI::Option* option(const char* name, Target& target, const char* value_name,
                        const std::string& help) {
        CLI::Option* added = app_->add_option(name, target, help)->type_name(value_name);
        return added->nonpositional() ? added->allow_extra_args(false) : added;
    }

    /// An option that takes a number from `least` to `most`.
    template <typename Target, typename Bound>
    CLI::Option* number(const char* name, Target& target, Bound least, Bound most,
                        const char* value_name, const std::string& help) {
        return app_->add_option(name, target, help)
            ->check(refuse_nan)
            ->check(CLI::Range(least, most).description(""))
            ->type_name(value_name);
    }

    /// An option that takes one of `words`, in either case, and passes its index to `take`.
    CLI::Option* word(const char* name, const std::vector<std::string>& words, const char* help,
                      const std::function<void(int)>& take);

    /// The same for an enumeration: the words stand for its enumerators in order, from `first`.
    template <typename Enum, typename Target>
    CLI::Option* choice(const char* name, Target& target, Enum first,
                        const std::vector<std::string>& words, const char* help) {
        return word(name, words, help, [&target, first](int index) {
            target = static_cast<Enum>(static_cast<int>(first) + index);
        });
    }

    /// An option whose value is passed to `take`.
    CLI::Option* text(const char* name, const char* value_name, const char* help,
                      const TakeText& take);

    /// The same for an option that may be given several times.
    CLI::Option* repeatable(const char* name, const char* value_name, const char* help,
                            const TakeText& take);

    /// An option that names an `OutputFile`, followed by its `--force`.
    CLI::Option* output(const char* name, auto& file, const char* help) {
        CLI::Option* path = option(name, file.path, "FILE", help);
        force({&file.is_forced});
        return path;
    }

    /// `--force`, which sets each of these flags.
    void force(const std::vector<bool*>& flags);

    /// `--format text|json`.
    void format(OutputFormat& target);

    /// The same with `csv` and `markdown`, for a command whose result is a table.
    void table_format(OutputFormat& target);

    /// An option that has been declared, so that it can be amended.
    CLI::Option* find(const char* name) const { return app_->get_option(name); }

    const CLI::App_p& app() const { return app_; }
    int place() const { return place_; }
    int run() const { return action_(); }

private:
    /// CLI11's range check lets NaN through.
    static std::string refuse_nan(const std::string& text);

    CLI::App_p app_;
    int place_;
    Action action_;
    std::vector<std::shared_ptr<void>> kept_;
};

} // namespace hexarena
