#include "lib/event/intake/recognition.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

/// A file in which a program for a protocol may begin.
struct EntryPoint {
    const SourceFile* file;
    const Protocol* protocol;
    fs::path command_file; ///< The `cmd.txt` that names it, if one does.
};

/// Whether a function that begins with `definition`, which has no blanks, is more than the
/// placeholder of a base class.
bool implements(const SourceFile& file, std::string_view definition) {
    const std::vector<std::string_view> lines = split(file.text, '\n');
    const std::vector<std::string_view> compact = split(file.compact, '\n');
    const auto indent = [&](std::size_t line) { return lines[line].find_first_not_of(" \t"); };
    for (std::size_t line = 0; line < compact.size();) {
        const std::size_t first = line++;
        if (!compact[first].starts_with(definition)) {
            continue;
        }
        bool is_placeholder = first > 0 && compact[first - 1].ends_with("abstractmethod");
        bool returns = false;
        for (; line < lines.size() &&
               (indent(line) > indent(first) || compact[line].starts_with(')'));
             ++line) {
            is_placeholder |= compact[line].starts_with("raiseNotImplemented") ||
                              is_one_of(compact[line], {"pass", "..."});
            returns |= compact[line].starts_with("return");
        }
        if (returns || !is_placeholder) {
            return true;
        }
    }
    return false;
}

/// Looks for the signs of protocols, and reads no file twice for the same one.
class SignFinder {
public:
    bool shows(const Protocol& protocol, const std::vector<const SourceFile*>& files) {
        const auto holds = [&](std::string_view sign) {
            const bool is_negated = sign.starts_with('!');
            std::string compact(sign.substr(is_negated ? 1 : 0));
            std::erase(compact, ' ');
            const bool is_definition = !is_negated && sign.starts_with("def ");
            std::map<const SourceFile*, bool>& found = found_[sign];
            const auto has_it = [&](const SourceFile* file) {
                const auto [known, is_new] = found.try_emplace(file);
                if (is_new) {
                    known->second =
                        file->has(compact) && (!is_definition || implements(*file, compact));
                }
                return known->second;
            };
            return std::ranges::any_of(files, has_it) != is_negated;
        };
        return std::ranges::any_of(split(protocol.signs.in_code, '|'), [&](std::string_view all) {
            return !all.empty() && std::ranges::all_of(split(all, '&'), holds);
        });
    }

private:
    std::map<std::string_view, std::map<const SourceFile*, bool>> found_;
};

bool can_be_started(const SourceFile& file) {
    return file.language == Language::python || file.has_main();
}

/// Any Python file can be run, but most are only modules.
bool may_read_input(const SourceFile* file) {
    return file->language != Language::python ||
           std::ranges::any_of(
               std::array{"stdin", "input", "socket", "open(0", "read(0", "cmdloop"},
               [&](const char* word) { return file->has(word); });
}

bool is_launcher(const SourceFile& file) {
    return is_one_of(file.path.filename().native(), {"run.sh", "start.sh"});
}

/// A protocol that loads the file comes first, since such a file may start a program of another.
std::vector<EntryPoint> entry_points_in(const SourceFiles& files,
                                        std::vector<const Protocol*> protocols) {
    std::ranges::stable_partition(protocols, [](auto* one) { return one->abilities.is_python; });
    SignFinder signs;
    std::vector<EntryPoint> points;
    for (const SourceFile& file : files.code()) {
        if (!can_be_started(file)) {
            continue;
        }
        const std::vector<const SourceFile*> used = files.used_by(file);
        const bool has_input = std::ranges::any_of(used, may_read_input);
        const auto speaks = [&](const Protocol* protocol) {
            return protocol->abilities.is_python
                       ? file.path.extension() == ".py" && signs.shows(*protocol, {&file})
                       : signs.shows(*protocol, used) && has_input;
        };
        if (const auto found = std::ranges::find_if(protocols, speaks); found != protocols.end()) {
            points.push_back({&file, *found});
        }
    }
    return points;
}

/// The programs that show no protocol, as if they spoke this one.
std::vector<EntryPoint> programs_taken_for(const Protocol& protocol, const SourceFiles& files) {
    std::vector<EntryPoint> points;
    for (const SourceFile& file : files.code()) {
        if (protocol.abilities.is_python ? file.path.extension() == ".py" : can_be_started(file)) {
            points.push_back({&file, &protocol});
        }
    }
    return points;
}

/// A `cmd.txt` names a module and a class, or holds a command.
void note_command_files(const SourceFiles& files, std::vector<EntryPoint>& points) {
    for (const fs::path& path : files.all_files()) {
        if (path.filename() != "cmd.txt") {
            continue;
        }
        const std::string text = read_text_start(files.root() / path);
        std::vector<std::string_view> words = identifiers_in(text);
        for (EntryPoint& point : points) {
            // Its last word is then the class, which another file may be named after.
            const auto end = words.end() - (point.protocol->abilities.is_python && !words.empty());
            if (std::find(words.begin(), end, point.file->path.stem().native()) != end &&
                lies_within("/" / point.file->path, normal_path("/" / path.parent_path()))) {
                point.command_file = path;
            }
        }
    }
}

bool is_sample_of_course(const EntryPoint& point) {
    const std::string path = '/' + point.file->path.string();
    return std::ranges::any_of(
        split(point.protocol->signs.samples, '|'),
        [&](std::string_view part) { return !part.empty() && path.find(part) != path.npos; });
}

/// The words of a path in lower case, also where only a capital parts them.
std::vector<std::string> words_of_path(const fs::path& path) {
    std::vector<std::string> words(1);
    char last = ' ';
    for (const char c : fs::path(path).replace_extension().string()) {
        if (!words.back().empty() && (!is_letter(c) || (is_capital(c) && !is_capital(last)))) {
            words.emplace_back();
        }
        words.back().append(is_letter(c) ? 1 : 0, to_lower(c));
        last = c;
    }
    return words;
}

/// How many words of its path say that it is not what was meant to be marked.
std::ptrdiff_t doubts_about(const EntryPoint& point) {
    return std::ranges::count_if(words_of_path(point.file->path), [](const std::string& word) {
        return is_one_of(word, {"backup", "baseline", "benchmark", "copy", "demo", "dummy",
                                "example", "examples", "human", "naive", "old", "random", "sample",
                                "template", "test", "testing", "tests", "train"});
    });
}

bool has_usual_name(const SourceFile& file) {
    std::string stem = to_lower(file.path.stem().native());
    std::erase_if(stem, [](char c) { return !is_letter(c) && !is_digit(c); });
    const bool is_groups = stem.starts_with('g') && stem.ends_with("agent") && is_digit(stem[1]);
    return is_groups || is_one_of(stem, {"agent", "basicclientactor", "bot", "engine", "facade",
                                         "main", "myagent", "player", "solution", "submission"});
}

/// Keeps the points for which `key` is greatest.
void keep_best(std::vector<EntryPoint>& points, auto key) {
    const auto best = key(std::ranges::max(points, {}, key));
    std::erase_if(points, [&](const EntryPoint& point) { return key(point) < best; });
}

/// Leaves several if nothing tells which was meant.
void narrow_down(std::vector<EntryPoint>& points, const SourceFiles& files) {
    keep_best(points, [](const EntryPoint& point) {
        const SourceFile& file = *point.file;
        const bool is_source =
            file.language != Language::compiled && file.language != Language::jar;
        return std::tuple(!is_sample_of_course(point), is_source, !point.command_file.empty(),
                          -doubts_about(point), is_launcher(file));
    });
    const auto is_loaded = [](const EntryPoint& point) {
        return point.protocol->abilities.is_python;
    };
    const auto is_run = [&](const EntryPoint& point) {
        return !is_loaded(point) && point.file->has_main();
    };
    if (std::ranges::any_of(points, is_run)) {
        keep_best(points,
                  [&](const EntryPoint& point) { return is_loaded(point) || is_run(point); });
    }
    // A script that merely imports a program with a `main` of its own is a tool of the student's.
    std::set<const SourceFile*> helpers;
    for (const EntryPoint& point : points) {
        const bool wraps = is_loaded(point) || point.file->starts_programs;
        for (const SourceFile* used : files.used_by(*point.file)) {
            if (used != point.file && (wraps || !used->has_main()) &&
                !(used->language == point.file->language && has_usual_name(*used))) {
                helpers.insert(used);
            }
        }
    }
    keep_best(points, [&](const EntryPoint& point) {
        // Beside an agent that is loaded, main.py is mostly its training or a demonstration.
        const bool is_runner = is_loaded(point) && point.file->path.stem() == "main";
        return std::tuple(!helpers.contains(point.file), has_usual_name(*point.file), !is_runner);
    });
    fs::path shared = points.front().file->path.parent_path();
    for (const EntryPoint& point : points) {
        while (!shared.empty() && !lies_within(point.file->path, shared)) {
            shared = shared.parent_path();
        }
    }
    keep_best(points, [&](const auto& point) { return point.file->path.parent_path() == shared; });
}

std::vector<std::string> described(const std::vector<EntryPoint>& points) {
    std::vector<std::string> texts(points.size());
    std::ranges::transform(points, texts.begin(), [](const EntryPoint& point) {
        return fmt::format("{} ({})", point.file->path.string(), point.protocol->name);
    });
    return texts;
}

std::string what_was_found(const SourceFiles& files) {
    std::vector<std::string> programs;
    for (const SourceFile& file : files.code()) {
        if (can_be_started(file)) {
            programs.push_back(file.path);
        }
    }
    if (!programs.empty()) {
        return "no protocol that Hexarena knows was recognised in " + some_of(programs);
    }
    if (files.all_files().empty()) {
        return "no file was handed in";
    }
    return "no program was found in " +
           some_of({files.all_files().begin(), files.all_files().end()});
}

/// A network that is loaded only by the student's own test would play untrained, without a fault.
std::vector<std::string> unread_weights(const SourceFiles& files,
                                        const std::vector<const SourceFile*>& used) {
    std::vector<std::string> weights;
    for (const fs::path& path : files.all_files()) {
        const std::string extension = path.extension();
        if (is_one_of(extension, {".pt", ".pth", ".h5", ".keras", ".onnx"})) {
            if (std::ranges::any_of(used, [&](auto* file) { return file->has(extension); })) {
                return {};
            }
            weights.push_back(path);
        }
    }
    return weights;
}

Recognition recognise_in(const SourceFiles& files, const std::string& protocol) {
    const Protocol& assumed = protocol_of({.protocol = protocol.empty() ? "gtp" : protocol});
    std::vector<EntryPoint> points =
        entry_points_in(files, protocol.empty() ? all_protocols() : std::vector{&assumed});
    if (points.empty()) {
        points = programs_taken_for(assumed, files);
        std::erase_if(points,
                      [&](const auto& one) { return protocol.empty() && !is_launcher(*one.file); });
    }
    if (points.empty()) {
        return {.problem = what_was_found(files)};
    }
    note_command_files(files, points);
    std::vector<EntryPoint> others = points;
    std::erase_if(others, is_sample_of_course);
    if (others.empty() && points.size() > 1) {
        return {.problem = "it holds only the course's samples: " + some_of(described(points))};
    }
    narrow_down(points, files);
    if (points.size() > 1) {
        return {.problem = "it is unclear which program is meant: " + some_of(described(points)),
                .has_found_program = true};
    }
    const auto& [file, found, command_file] = points.front();
    Recipe recipe = recipe_for(files, *file, found->abilities.is_python);
    // A launcher may name the program only by what its build makes.
    for (const SourceFile& script : files.code()) {
        if (is_launcher(script) && file->needs_compiler() &&
            script.path.parent_path() == recipe.folder) {
            Recipe launched = recipe_for(files, script, false);
            recipe = launched.build.empty() ? recipe : std::move(launched);
        }
    }
    recipe.protocol = found->name;
    if (found->abilities.is_python && !command_file.empty()) {
        recipe.folder = std::min(recipe.folder, command_file.parent_path());
        recipe.command = {("/" / command_file).lexically_relative("/" / recipe.folder)};
    }
    const std::vector<const SourceFile*> used = files.used_by(*file);
    std::erase_if(others, [&](const EntryPoint& other) {
        return !command_file.empty() || is_launcher(*file) || doubts_about(other) > 0 ||
               other.file->language == Language::compiled ||
               std::ranges::count(used, other.file) > 0;
    });
    Recognition result{.recipe = recipe, .has_found_program = true};
    if (!others.empty()) {
        result.remarks.push_back("also found " + some_of(described(others)));
    }
    if (const std::vector<std::string> weights = unread_weights(files, used); !weights.empty()) {
        result.remarks.push_back("it may play untrained, since its code names no file like " +
                                 weights.front());
    }
    return result;
}

} // namespace

Recognition recognise(const fs::path& submission, const std::string& protocol) {
    try {
        return recognise_in(SourceFiles(submission), protocol);
    } catch (const Error& error) {
        return {.problem = error.what(), .has_found_program = true};
    }
}

} // namespace hexarena
