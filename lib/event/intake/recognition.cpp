#include "lib/event/intake/recognition.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/intake/entry_points.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

bool is_launcher(const SourceFile& file) {
    return is_one_of(file.path.filename().native(), {"run.sh", "start.sh"});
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
    const std::vector<std::string> words = words_of_path(point.file->path);
    // Random games may also be a search's method, as in random_rollouts.py.
    const auto last = std::ranges::find(words, "random");
    const bool is_random =
        last != words.end() &&
        (last + 1 == words.end() ||
         is_one_of(last[1], {"", "agent", "bot", "engine", "opponent", "player"}));
    return (is_random ? 1 : 0) + std::ranges::count_if(words, [](const std::string& word) {
               return is_one_of(word, {"backup", "baseline", "benchmark", "copy", "demo", "dummy",
                                       "example", "examples", "human", "naive", "old", "sample",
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
                !(is_loaded(point) && used->language == Language::python &&
                  has_usual_name(*used))) {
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

/// Weights that the program seems not to load: it names no such file, or calls none of the
/// functions that it has for loading. It would then play untrained, and without a fault.
std::optional<fs::path> unread_weights(const SourceFiles& files,
                                       const std::vector<const SourceFile*>& used) {
    const auto is_weights = [](const fs::path& path) {
        return is_one_of(path.extension().native(), {".pt", ".pth", ".h5", ".keras", ".onnx"});
    };
    const auto weights = std::ranges::find_if(files.all_files(), is_weights);
    if (weights == files.all_files().end()) {
        return std::nullopt;
    }
    std::set<std::string_view> loaders;
    std::set<std::string_view> called;
    const std::string extension = weights->extension();
    for (const SourceFile* file : used) {
        std::string_view last;
        for (const std::string_view word : identifiers_in(file->text)) {
            if (word.starts_with("load_")) {
                (last == "def" ? loaders : called).insert(word);
            }
            last = word;
        }
    }
    const bool loads =
        loaders.empty() || std::ranges::find_first_of(loaders, called) != loaders.end();
    const bool is_named =
        std::ranges::any_of(used, [&](auto* file) { return file->has(extension); });
    return is_named && loads ? std::nullopt : std::optional(*weights);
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
        return !command_file.empty() || is_launcher(*file) ||
               other.file->language == Language::compiled ||
               std::ranges::count(used, other.file) > 0;
    });
    Recognition result{.recipe = recipe,
                       .has_found_program = true,
                       .is_doubtful = doubts_about(points.front()) > 0};
    if (!others.empty()) {
        result.remarks.push_back("also found " + some_of(described(others)));
    }
    if (const auto weights = unread_weights(files, used)) {
        result.remarks.push_back("it may play untrained, since it seems not to load " +
                                 weights->string());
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
