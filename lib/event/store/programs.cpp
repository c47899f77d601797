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
#include "lib/event/store/named_files.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/event/store/state.hpp"
#include "lib/game/record/origin.hpp"

namespace hexarena {
namespace {

/// Calls `visit(hash, name)` for each line of `PlayerVersion::inputs`.
void for_each_input(const PlayerVersion& version, const auto& visit) {
    const std::string inputs = version.inputs.value_or("");
    for (const std::string_view line : split(inputs, '\n')) {
        if (const std::size_t gap = line.find(' '); gap != line.npos) {
            visit(std::string(line.substr(0, gap)), std::string(line.substr(gap + 1)));
        }
    }
}

/// A command without its program and its script, for which `sha256` stands.
struct ProgramCall {
    std::vector<std::string> arguments;
    std::vector<std::string> homes; ///< The folders of its own that it names by absolute paths.
};

ProgramCall call_in(const std::string& command, const std::string& folder) {
    std::vector<std::string> words = split_command(command);
    std::filesystem::path program = words.front();
    const auto script = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
        return !word.starts_with('-') || word == "-c" || word == "-m";
    });
    if (is_interpreter(program) && script != words.end() &&
        is_one_of(std::filesystem::path(*script).extension().native(),
                  {".jar", ".jl", ".js", ".lua", ".pl", ".py", ".rb", ".sh"})) {
        program = *script;
        words.erase(script);
    }
    words.erase(words.begin());
    std::vector<std::string> homes{folder, program.parent_path().string()};
    std::erase_if(homes, [](const std::string& home) { return !home.starts_with('/'); });
    return {std::move(words), std::move(homes)};
}

/// The hashes of the files that a version reads, by name. That of a written file is empty.
std::map<std::string, std::string> hashes_in(const PlayerVersion& version,
                                             const std::set<std::string>& written) {
    std::map<std::string, std::string> hashes;
    for_each_input(version, [&](const std::string& hash, const std::string& name) {
        hashes[name] = written.contains(name) ? "" : hash;
    });
    return hashes;
}

/// Each variable with the contents of the files that it names, which are taken out of `hashes`. Its
/// value is stored only as a hash, and so is left out whole if it only says where those files lie.
std::vector<std::string> take_variables(std::string_view environment,
                                        std::map<std::string, std::string>& hashes) {
    std::vector<std::string> variables;
    for (const std::string_view variable : split_words(environment)) {
        const std::string name(variable.substr(0, variable.find('=')));
        const std::string folder = '$' + name + '/';
        std::multiset<std::string> contents;
        for (auto file = hashes.lower_bound(folder);
             file != hashes.end() && file->first.starts_with(folder); file = hashes.erase(file)) {
            contents.insert(file->second);
        }
        const bool is_search_path = name.ends_with("PATH") && !contents.empty();
        contents.erase("");
        const bool holds_more = hashes.erase('$' + name) > 0;
        const bool is_place = is_search_path || (!contents.empty() && !holds_more);
        variables.push_back(fmt::format("{}<{}>", is_place ? std::string_view(name) : variable,
                                        fmt::join(contents, " ")));
    }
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
    std::map<std::string, std::string> hashes = hashes_in(version, written);
    const std::vector<std::string> variables = take_variables(fact("environment"), hashes);
    ProgramCall call = call_in(fact("command"), fact("folder"));
    NamedFiles files(std::move(hashes), fact("folder"), std::move(call.homes));
    for (std::string& argument : call.arguments) {
        argument = files.portable(argument);
    }
    const std::string setup = files.portable(fact("setup"));
    const std::string build = files.portable(fact("build"));
    std::string hash = sha256_of_text(
        fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", fact("sha256"), files.others(),
                    join_command(call.arguments), setup, build, fmt::join(variables, " "),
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
    std::ranges::reverse(versions);
    for (StoredVersion& stored : versions) {
        PlayerVersion& version = stored.version;
        Facts program = version.identity;
        std::erase_if(program, [](const auto& fact) {
            return !is_one_of(fact.first, {"sha256", "command", "setup", "environment"});
        });
        std::optional<std::string>& inputs = later_inputs[{stored.name, program}];
        version.inputs = inputs = version.inputs ? version.inputs : inputs;
        for_each_input(version, [&](const std::string& hash, const std::string& name) {
            if (hash == PlayerVersion::written_mark) {
                written[stored.name].insert(name);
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
