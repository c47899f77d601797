#include "lib/engines/entrants/engine_inputs.hpp"

#include <algorithm>
#include <fstream>
#include <ranges>
#include <set>
#include <sys/stat.h>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/entrants/identity_files.hpp"
#include "lib/engines/program.hpp"
#include "lib/event/schedule/event_standings.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_submitted_files = 100'000;

std::map<std::string, std::string> parse_inputs(const std::string& text) {
    std::map<std::string, std::string> hashes;
    for (const std::string_view line : split(text, '\n')) {
        if (const std::size_t gap = line.find(' '); gap != line.npos) {
            hashes[std::string(line.substr(gap + 1))] = line.substr(0, gap);
        }
    }
    return hashes;
}

/// The text itself, and its parts as in `--net=a.bin`, `a.jar:b.jar` or `load a.bin`.
std::set<std::string> possible_paths_in(const std::string& text) {
    std::string spaced = text;
    std::ranges::replace_if(
        spaced,
        [](char c) { return std::string_view("=,:;'\"").find(c) != std::string_view::npos; }, '\n');
    const std::vector<std::string_view> parts = split_words(spaced);
    std::set<std::string> paths(parts.begin(), parts.end());
    for (const std::string_view part : split(spaced, '\n')) {
        paths.emplace(trim(part)); // A path may have spaces in it.
    }
    paths.insert({text, text.substr(text.find('=') + 1)});
    paths.erase("");
    return paths;
}

bool is_machine_code(const fs::path& file) {
    std::string head(4, ' ');
    std::ifstream(file).read(head.data(), std::ssize(head));
    return head == "\177ELF";
}

/// Collects the inputs of one engine.
class InputList {
public:
    InputList(const PlayerConfig& player, const TournamentConfig& config)
        : player_(player), config_(config), folder_(player.entrant.engine.launch.folder) {}

    EngineInputs make() && {
        const EngineSpec& engine = player_.entrant.engine;
        if (std::error_code unknown; is_directory(player_.submission, unknown)) {
            add_submission();
        }
        for (std::size_t index = 1; index < engine.launch.arguments.size(); ++index) {
            add_named(engine.launch.arguments[index], "");
        }
        for (const std::string& command : engine.setup) {
            add_named(command.substr(std::min(command.find(' '), command.size())), "");
        }
        for (const auto& [variable, value] : engine.launch.environment) {
            add_named(value, variable);
        }
        if (!inputs_.empty()) {
            mark_exceptions();
            mark_mixed_variables();
        }
        return std::move(inputs_);
    }

private:
    void add_submission() {
        const std::vector<fs::path> files =
            files_in_folder(player_.submission, most_submitted_files);
        if (files.size() > most_submitted_files) {
            throw Error("its folder holds more than " + counted(most_submitted_files, "file"));
        }
        for (const fs::path& file : files) {
            if (file.parent_path() != player_.submission ||
                !is_handout_file(file.filename().native())) {
                inputs_[name_for(file)] = {.path = file, .is_submitted = true};
            }
        }
    }

    /// A variable's value is never stored, so the files that it names are known by a hash.
    void add_named(const std::string& text, const std::string& variable) {
        for (const std::string& word : possible_paths_in(text)) {
            std::error_code unknown;
            const fs::path path = normal_path(folder_ / word);
            if (!exists(path, unknown) || is_of_system(path) ||
                lies_within(real_path(path), player_.submission)) {
                continue;
            }
            std::vector<fs::path> files{path};
            if (is_directory(path, unknown)) {
                files = is_general_folder(path) ? std::vector<fs::path>()
                                                : files_in_folder(path, most_identity_files);
            }
            files.resize(files.size() > most_identity_files ? 0 : files.size());
            for (const fs::path& file : files) {
                const std::string name = name_for(file);
                if (is_regular_file(file, unknown) && !is_of_system(real_path(file))) {
                    inputs_[variable.empty() ? name
                                             : fmt::format("${}/{}", printable(variable),
                                                           sha256_of_text(name).substr(0, 8))] = {
                        file};
                }
            }
        }
    }

    /// Whether a folder holds much that has nothing to do with the engine.
    bool is_general_folder(const fs::path& path) const {
        const fs::path folder = real_path(path);
        std::error_code unknown;
        return lies_within(real_path(config_.folder), folder) ||
               lies_within(real_path(fs::temp_directory_path(unknown)), folder) ||
               folder.filename() == "bin" || is_of_system(folder);
    }

    static bool is_of_system(const fs::path& path) {
        return lies_within(path, "/proc") || lies_within(path, "/sys") || lies_within(path, "/dev");
    }

    std::string name_for(const fs::path& file) const {
        const fs::path base = real_path(player_.base_folder);
        const fs::path place = real_path(file.parent_path()) / file.filename();
        return printable(
            (lies_within(place, base) ? place.lexically_relative(base) : place).string());
    }

    /// Marks what is hashed with the program, and what is known to be written.
    void mark_exceptions() {
        std::set<fs::path> others{real_path(player_.matched_path)};
        if (std::error_code unknown; is_directory(player_.matched_path, unknown)) {
            others.clear();
        }
        try {
            EngineSpec located = player_.entrant.engine;
            locate_engine(located, player_.base_folder);
            for (const fs::path& file : program_files(located.launch)) {
                others.insert(real_path(file));
            }
        } catch (const UnrunnableProgram&) { // NOLINT(bugprone-empty-catch): it is yet to be built
        }
        for (const auto* listed : {&player_.files, &player_.writes}) {
            for (const std::string& file : *listed) {
                others.insert(real_path(folder_ / file));
            }
        }
        others.insert({real_path(config_.file), real_path(config_.log), real_path(config_.report)});
        // Opening the database by other means than SQLite would drop its locks.
        const std::string database = real_path(config_.database);
        const std::set<fs::path> built(player_.built_files.begin(), player_.built_files.end());
        for (auto& [name, input] : inputs_) {
            const fs::path path = input.is_submitted ? input.path : real_path(input.path);
            input.is_written = built.contains(input.path) ||
                               (!database.empty() && path.native().starts_with(database)) ||
                               std::ranges::any_of(others, [&](const fs::path& one) {
                                   return lies_within(path, one);
                               });
        }
    }

    /// Lists as `$NAME`, with nothing to hash or watch, each variable that holds more than the path
    /// of its files. Its value then stays part of the program's hash.
    void mark_mixed_variables() {
        for (const auto& [variable, value] : player_.entrant.engine.launch.environment) {
            const std::string name = '$' + printable(variable);
            const auto file = inputs_.lower_bound(name + '/');
            if (std::error_code unknown; file != inputs_.end() &&
                                         file->first.starts_with(name + '/') &&
                                         !exists(folder_ / value, unknown)) {
                inputs_[name].is_written = true;
            }
        }
    }

    const PlayerConfig& player_;
    const TournamentConfig& config_;
    const fs::path& folder_;
    EngineInputs inputs_;
};

} // namespace

FileStamp EngineInput::stamp_now() const {
    struct stat file{};
    if ((is_submitted ? ::lstat(path.c_str(), &file) : ::stat(path.c_str(), &file)) != 0) {
        return {};
    }
    return {file.st_size, file.st_mtim.tv_sec * std::int64_t{1'000'000'000} + file.st_mtim.tv_nsec,
            file.st_ino};
}

std::string EngineInput::hash_now() const {
    // An entrant could hand in a sparse file of any size.
    constexpr std::int64_t largest_submitted = std::int64_t{1} << 31;
    constexpr std::size_t digits = 16;
    std::error_code unknown;
    const std::int64_t size = stamp_now().size;
    if (is_submitted && (is_symlink(path, unknown) || size > largest_submitted)) {
        return sha256_of_text(read_symlink(path, unknown).concat(std::to_string(size)).native())
            .substr(0, digits);
    }
    try {
        return sha256_of({path}).substr(0, digits);
    } catch (const Error&) {
        return "unreadable";
    }
}

std::string inputs_text(const EngineInputs& inputs) {
    std::string text;
    for (const auto& [name, input] : inputs) {
        text += fmt::format("{} {}\n", input.is_written ? PlayerVersion::written_mark : input.hash,
                            name);
    }
    return text;
}

EngineInputs InputFinder::find(const PlayerConfig& player) {
    EngineInputs inputs = list(player);
    add_hashes(inputs);
    return inputs;
}

EngineInputs InputFinder::find_again(const PlayerConfig& player, const std::string& stored) {
    const std::map<std::string, std::string> hashes = parse_inputs(stored);
    const bool can_write_folder = !player.entrant.engine.launch.confinement.sandbox;
    EngineInputs inputs = list(player);
    std::erase_if(inputs, [&](const auto& entry) {
        return !hashes.contains(entry.first) && (can_write_folder || !entry.second.is_submitted);
    });
    for (const auto& [name, hash] : hashes) {
        if (hash == PlayerVersion::written_mark) {
            inputs[name].is_written = true;
        }
    }
    add_hashes(inputs);
    return inputs;
}

EngineInputs InputFinder::list(const PlayerConfig& player) const {
    return player.entrant.has_process() ? InputList(player, config_).make() : EngineInputs();
}

void InputFinder::add_hashes(EngineInputs& inputs) {
    for (auto& [name, input] : inputs) {
        if (!input.is_written) {
            input.stamp = input.stamp_now();
            std::string& hash = hashes_[{input.path, input.stamp}];
            input.hash = hash = hash.empty() ? input.hash_now() : hash;
        }
    }
}

std::vector<Change> changed_inputs(const std::string& stored, const EngineInputs& now) {
    constexpr std::size_t most_listed = 10;
    std::map<std::string, std::pair<std::string, std::string>> hashes;
    for (const auto& [name, hash] : parse_inputs(stored)) {
        hashes[name].first = hash;
    }
    for (const auto& [name, input] : now) {
        if (input.is_written) {
            hashes.erase(name);
        } else {
            hashes[name].second = input.hash;
        }
    }
    std::vector<Change> changes;
    for (const auto& [file, both] : hashes) {
        const auto shown = [&name = file](const std::string& hash) {
            return hash.empty() ? "absent" : fmt::format("{} {}", name, hash.substr(0, 10));
        };
        if (both.first != both.second && changes.size() < most_listed) {
            changes.push_back(
                {"input", fmt::format("was {}, is {}", shown(both.first), shown(both.second))});
        }
    }
    return changes;
}

std::string hash_of_own_files(const PlayerConfig& player, const Entrant& entrant,
                              const EngineInputs& inputs) {
    if (!entrant.has_process()) {
        return "";
    }
    std::multiset<std::string> parts;
    for (const auto& [name, input] : inputs) {
        if (!input.is_written) {
            parts.insert(input.hash);
        }
    }
    for (const fs::path& file : identity_files(entrant)) {
        // Compiled code may hold the path at which it was built.
        if (!is_interpreter(file) && (player.build.command.empty() || !is_machine_code(file))) {
            parts.insert(EngineInput{file}.hash_now());
        }
    }
    // Entrants who share one program are told apart by its arguments.
    const EngineSpec& engine = entrant.engine;
    if (player.submission.empty()) {
        std::ranges::copy_if(engine.launch.arguments, std::inserter(parts, parts.end()),
                             [&](const std::string& word) {
                                 std::error_code unknown;
                                 return !exists(engine.launch.folder / word, unknown);
                             });
        parts.insert(engine.setup.begin(), engine.setup.end());
        parts.insert(engine.entry);
        std::ranges::copy(engine.launch.environment | std::views::values,
                          std::inserter(parts, parts.end()));
    }
    return parts.empty() ? "" : sha256_of_text(fmt::to_string(fmt::join(parts, "\n")));
}

bool is_handout_file(std::string_view name) {
    return name == "summary.txt" || name == "games.sgf" || name.starts_with("fault-in-game-") ||
           name.starts_with("stderr-of-game-");
}

} // namespace hexarena
