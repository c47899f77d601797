#include "lib/event/store/programs.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/event/store/state.hpp"
#include "lib/game/record/origin.hpp"

namespace hexarena {
namespace {

/// The files that a version of a player names.
struct NamedFiles {
    std::multiset<std::string> hashes; ///< Of those that it only reads.
    std::set<std::string> path_parts;  ///< The names of them all, and of their folders.
};

/// Calls `visit(hash, name)` for each line of `PlayerVersion::inputs`.
void for_each_input(const PlayerVersion& version, const auto& visit) {
    const std::string inputs = version.inputs.value_or("");
    for (const std::string_view line : split(inputs, '\n')) {
        if (const std::size_t gap = line.find(' '); gap != line.npos) {
            visit(std::string(line.substr(0, gap)), std::string(line.substr(gap + 1)));
        }
    }
}

NamedFiles files_named_by(const PlayerVersion& version, const std::set<std::string>& written) {
    NamedFiles files;
    for_each_input(version, [&](const std::string& hash, const std::string& name) {
        if (!written.contains(name)) {
            files.hashes.insert(hash);
        }
        for (const std::string_view part : split(name, '/')) {
            files.path_parts.emplace(part);
        }
    });
    return files;
}

/// Cuts the folders from each path that leads to one of the files. Any other slash, as in `1/3` or
/// in a path whose contents are not hashed, may be all that tells two engines apart.
std::string without_folders(std::string_view text, const NamedFiles& files) {
    std::string plain;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(" =,:;'\""), text.size());
        const std::string_view word = text.substr(0, end);
        const std::string_view path = word.substr(0, word.find_last_not_of('/') + 1);
        const std::string last(path.substr(path.rfind('/') + 1));
        plain.append(!last.empty() && files.path_parts.contains(last) ? last : word);
        plain.append(text.substr(end, 1));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return plain;
}

/// The command without its program and its script, for which `sha256` stands.
std::vector<std::string> arguments_in(const std::string& command, const NamedFiles& files) {
    std::vector<std::string> words = split_command(command);
    const auto script = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
        return !word.starts_with('-') || word == "-c" || word == "-m";
    });
    if (is_interpreter(words.front()) && script != words.end() &&
        is_one_of(std::filesystem::path(*script).extension().native(),
                  {".jar", ".jl", ".js", ".lua", ".pl", ".py", ".rb", ".sh"})) {
        words.erase(script);
    }
    words.erase(words.begin());
    for (std::string& word : words) {
        // A whole word may be a path with spaces in it.
        const std::string last = word.substr(word.rfind('/') + 1);
        word = word.starts_with('/') && !last.empty() && files.path_parts.contains(last)
                   ? last
                   : without_folders(word, files);
    }
    return words;
}

/// Values are stored only as hashes, so a search path is left out whole if its files are hashed.
std::vector<std::string_view> variables_in(std::string_view environment, const NamedFiles& files) {
    std::vector<std::string_view> variables = split_words(environment);
    std::erase_if(variables, [&](std::string_view variable) {
        const std::string name(variable.substr(0, variable.find('=')));
        return name.ends_with("PATH") && files.path_parts.contains('$' + name);
    });
    return variables;
}

/// The values with which a tuning's result plays its latest final match, by that player's name.
std::map<std::string, std::string> load_tuned_values(Database& database) {
    return sql::map(database,
                    "SELECT name, numbers FROM drawn_values JOIN matches ON stage = number "
                    "JOIN players ON players.id = a WHERE purpose = 'final' AND length > 0 "
                    "ORDER BY stage DESC LIMIT 1",
                    [](const sql::Row& row) { return std::pair(row.text(0), row.text(1)); });
}

/// Exports carry this hash, so it must stay the same in every release.
std::string program_hash(const PlayerVersion& version, const std::set<std::string>& written,
                         const std::string& tuned_values) {
    const auto fact = [&](std::string_view key) { return fact_named(key, version.identity); };
    if (fact("sha256").empty() || fact("command").empty()) {
        return {};
    }
    const NamedFiles files = files_named_by(version, written);
    const std::string environment = fact("environment");
    std::string hash = sha256_of_text(fmt::format(
        "{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", fact("sha256"), fmt::join(files.hashes, " "),
        join_command(arguments_in(fact("command"), files)), without_folders(fact("setup"), files),
        without_folders(fact("build"), files), fmt::join(variables_in(environment, files), " "),
        fact("protocol"), fact("entry"), tuned_values));
    // A letter in front keeps a spreadsheet from taking it for a number.
    hash.front() = static_cast<char>('a' + hash.front() % 6);
    return hash.substr(0, program_digits);
}

} // namespace

std::map<int, StoredProgram> load_programs(Database& database) {
    std::vector<StoredVersion> versions = load_versions(database);
    // What was learnt of an engine later holds for its earlier games too: that it writes to a file,
    // and which files it reads, if those were not yet recorded.
    std::map<std::string, std::set<std::string>> written;
    std::map<std::pair<std::string, Facts>, std::optional<std::string>> later_inputs;
    for (auto stored = versions.rbegin(); stored != versions.rend(); ++stored) {
        PlayerVersion& version = stored->version;
        Facts program = version.identity;
        std::erase_if(program, [](const auto& fact) {
            return !is_one_of(fact.first, {"sha256", "command", "setup", "environment"});
        });
        std::optional<std::string>& inputs = later_inputs[{stored->name, program}];
        version.inputs = inputs = version.inputs ? version.inputs : inputs;
        for_each_input(version, [&](const std::string& hash, const std::string& name) {
            if (hash == PlayerVersion::written_mark) {
                written[stored->name].insert(name);
            }
        });
    }
    std::map<std::string, std::string> tuned = load_tuned_values(database);
    std::map<int, StoredProgram> programs;
    for (const auto& [id, name, version] : versions) {
        programs[id] = {to_valid_utf8(name), program_hash(version, written[name], tuned[name]),
                        fact_named("time", version.identity)};
    }
    return programs;
}

} // namespace hexarena
