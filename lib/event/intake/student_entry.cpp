#include "lib/event/intake/student_entry.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/event/intake/people_index.hpp"

namespace hexarena {
namespace {

using StudentEntry = ClassFile::Entry;
using EntryKeys = std::span<const char* const>;

constexpr std::array program_keys{"folder", "protocol", "command",
                                  "entry",  "build",    "cannot_start"};

bool agree_in(const StudentEntry& one, const StudentEntry& another, EntryKeys keys) {
    return std::ranges::all_of(keys, [&](const char* key) {
        return one.value(key, StudentEntry()) == another.value(key, StudentEntry());
    });
}

} // namespace

std::string presentable_name(const std::string& name) {
    constexpr std::size_t longest = 100;
    const std::string whole = printable(normal_name(to_valid_utf8(name)));
    return normal_name(whole.substr(0, start_of_character(whole, longest)));
}

std::string submission_folder_for(const std::string& name, const std::string& number,
                                  std::set<std::string>& taken) {
    // Makefiles and Java stumble over blanks and over other letters in a path.
    constexpr std::size_t longest = 60;
    std::vector<std::string> words;
    for (const std::string& source : {name, number, std::string("student")}) {
        for (std::string word :
             words.empty() ? words_of_name(source) : std::vector<std::string>()) {
            std::erase_if(word, [](char c) { return !is_ascii({&c, 1}); });
            words.insert(words.end(), word.empty() ? 0 : 1, word);
        }
    }
    const std::string plain =
        "submissions/" + fmt::to_string(fmt::join(words, "-")).substr(0, longest);
    std::string folder = plain;
    for (int copy = 2; !taken.insert(folder).second; ++copy) {
        folder = fmt::format("{}-{}", plain, copy);
    }
    return folder;
}

void set_program(StudentEntry& entry, const Recognition& program) {
    for (const char* key : program_keys) {
        entry.erase(key);
    }
    if (!program.recipe) {
        entry["cannot_start"] = printable(program.problem);
        return;
    }
    const auto& [folder, protocol, command, build] = *program.recipe;
    if (!folder.empty()) {
        entry["folder"] = (entry["submission"].get<std::string>() / folder).string();
    }
    entry["protocol"] = protocol;
    entry["command"] = join_command(command);
    if (!build.empty()) {
        entry["build"] = build;
    }
}

StudentEntry merge_entry(StudentEntry written, const StudentEntry& before,
                         const StudentEntry& now) {
    constexpr std::array name{"name"};
    constexpr std::array number{"number"};
    for (const EntryKeys keys : {EntryKeys(name), EntryKeys(number), EntryKeys(program_keys)}) {
        if (!agree_in(written, before, keys)) {
            continue;
        }
        for (const char* key : keys) {
            if (now.contains(key)) {
                written[key] = now[key];
            } else {
                written.erase(key);
            }
        }
    }
    return written;
}

bool has_same_program(const StudentEntry& one, const StudentEntry& another) {
    return agree_in(one, another, program_keys);
}

IntakeRow row_for(const StudentEntry& entry) {
    const auto text = [&](const char* key) {
        const StudentEntry value = entry.value(key, StudentEntry(""));
        return value.is_string() ? value.get<std::string>() : json_text(value);
    };
    return {text("name"),    text("number"), text("submission"),  text("protocol"),
            text("command"), text("build"),  text("cannot_start")};
}

} // namespace hexarena
