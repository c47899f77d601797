#include "lib/event/intake/recipe.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/intake/makefile.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

/// A path of the submission as a word of a command that runs in `folder`.
std::string word_for(const fs::path& path, const fs::path& folder) {
    const std::string word = ("/" / path).lexically_relative("/" / folder);
    return word.starts_with('-') ? "./" + word : word;
}

/// The nearest folder from `start` upwards that holds one of these names.
std::optional<fs::path> folder_holding(const SourceFiles& files, fs::path start,
                                       const std::vector<std::string>& names) {
    for (;; start = start.parent_path()) {
        const auto is_there = [&](const std::string& name) {
            std::error_code unknown;
            return exists(files.root() / start / name, unknown);
        };
        if (std::ranges::any_of(names, is_there)) {
            return start;
        }
        if (start.empty()) {
            return std::nullopt;
        }
    }
}

/// The first names of the modules that a file imports, and of the paths that it quotes.
std::set<std::string> first_names_in(const SourceFile& file) {
    std::set<std::string> names;
    for (const std::string_view line : split(file.text, '\n')) {
        const std::vector<std::string_view> words = identifiers_in(line);
        if (file.language == Language::python && words.size() > 1 &&
            is_one_of(words[0], {"from", "import"})) {
            names.emplace(words[1]);
            continue;
        }
        for (const char quote : {'"', '\''}) {
            const std::vector<std::string_view> parts = split(line, quote);
            for (std::size_t inside = 1; inside + 1 < parts.size() && !trim(line).starts_with('#');
                 inside += 2) {
                const std::string_view path =
                    parts[inside].substr(parts[inside].starts_with("./") ? 2 : 0);
                if (path.find_first_of("/.") != path.npos && is_letter(path.front())) {
                    names.emplace(path.substr(0, path.find('/')));
                }
            }
        }
    }
    return names;
}

/// The file's own folder, or the one above it from which its imports and paths start.
fs::path working_folder(const SourceFiles& files, const SourceFile& file) {
    const fs::path own = file.path.parent_path();
    if (own.empty()) {
        return {};
    }
    const bool imports_package = file.has("\nfrom.") || file.compact.starts_with("from.");
    fs::path folder =
        file.language == Language::python && imports_package ? own.parent_path() : own;
    for (const SourceFile* used : files.used_by(file)) {
        for (const std::string& name : first_names_in(*used)) {
            const auto holder = folder_holding(files, own, {name, name + ".py"});
            folder = holder && holder->native().size() < folder.native().size() ? *holder : folder;
        }
    }
    return folder;
}

struct FoundMakefile {
    fs::path folder;
    std::optional<MakeRule> rule;
};

std::optional<FoundMakefile> makefile_for(const SourceFiles& files, const SourceFile& file) {
    for (const std::string name : {"Makefile", "makefile"}) {
        if (const auto folder = folder_holding(files, file.path.parent_path(), {name});
            folder && is_regular_file(files.root() / *folder / name)) {
            return FoundMakefile{
                *folder,
                linking_rule(read_text_start(files.root() / *folder / name), file.path.stem())};
        }
    }
    return std::nullopt;
}

/// `-B`, because objects that were handed in may have been made for another system.
std::string make_line(const FoundMakefile& makefile, const fs::path& folder) {
    std::vector<std::string> words{"make", "-B"};
    if (makefile.folder != folder) {
        words.insert(words.end(), {"-C", word_for(makefile.folder, folder)});
    }
    if (makefile.rule) {
        words.push_back(makefile.rule->target);
    }
    return join_command(words);
}

/// The files that a C or C++ program uses, and those that define what its headers declare without
/// being named after one.
std::vector<const SourceFile*> c_files_of(const SourceFiles& files, const SourceFile& main) {
    std::vector<const SourceFile*> all = files.used_by(main);
    std::set<const SourceFile*> listed(all.begin(), all.end());
    for (const SourceFile& file : files.code()) {
        if (file.language != Language::c || file.is_header() || file.has_main() ||
            !lies_within("/" / file.path, normal_path("/" / main.path.parent_path()))) {
            continue;
        }
        const std::vector<const SourceFile*> used = files.used_by(file);
        const auto is_own_header = [&](const SourceFile* header) {
            return header->is_header() && header->path.stem() == file.path.stem();
        };
        const auto is_shared = [&](const SourceFile* one) { return listed.contains(one); };
        if (std::ranges::any_of(used, is_shared) && std::ranges::none_of(used, is_own_header)) {
            std::ranges::copy_if(used, std::back_inserter(all),
                                 [&](const SourceFile* one) { return listed.insert(one).second; });
        }
    }
    return all;
}

std::string c_build(const SourceFiles& files, const SourceFile& main, const fs::path& folder,
                    const fs::path& program) {
    const std::vector<const SourceFile*> all = c_files_of(files, main);
    std::set<std::string> includes;
    std::vector<std::string> sources;
    bool is_plain_c = true;
    for (const SourceFile* file : all) {
        const auto includes_it = [name = file->path.filename().string()](const SourceFile* other) {
            return other->has('"' + name + '"') || other->has('/' + name + '"');
        };
        if (file->is_header() && file->path.parent_path() != main.path.parent_path()) {
            includes.insert("-I" + word_for(file->path.parent_path(), folder));
        } else if (file == &main || !(file->is_header() || file->has_main() ||
                                      std::ranges::any_of(all, includes_it))) {
            sources.push_back(word_for(file->path, folder));
            is_plain_c &= file->path.extension() == ".c";
        }
    }
    if (!includes.empty()) {
        includes.insert("-I" + word_for(main.path.parent_path(), folder));
    }
    std::vector<std::string> words{"-O2", "-pthread", "-o", word_for(program, folder)};
    words.insert(words.end(), includes.begin(), includes.end());
    words.insert(words.end(), sources.begin(), sources.end());
    return is_plain_c ? fmt::format("cc {} -lm", join_command(words))
                      : "c++ -std=gnu++20 " + join_command(words);
}

/// `classes` is empty to put each class beside its source.
std::string java_build(const SourceFiles& files, const SourceFile& main, const fs::path& folder,
                       const std::string& classes) {
    std::vector<std::string> words{"javac", "-encoding", "UTF-8"};
    if (!classes.empty()) {
        words.insert(words.end(), {"-d", classes});
    }
    for (const SourceFile* file : files.used_by(main)) {
        words.push_back(word_for(file->path, folder));
    }
    return join_command(words);
}

std::string main_class_of(const SourceFile& file) {
    std::string package;
    for (const std::string_view line : split(file.text, '\n')) {
        if (const auto words = identifiers_in(line.substr(0, line.find(';')));
            words.size() > 1 && words[0] == "package") {
            package = fmt::format("{}.", fmt::join(words.begin() + 1, words.end(), "."));
            break;
        }
    }
    return package + file.path.stem().string();
}

/// The folder in which a script tells Java to look for classes, if it names one.
std::string class_path_in(const SourceFile& script) {
    const std::vector<std::string_view> words = split_words(script.text);
    const auto flag = std::ranges::find(words, "-cp");
    const bool is_plain = words.end() - flag > 1 &&
                          flag[1].find_first_of("$:\"'") == std::string::npos &&
                          !flag[1].ends_with(".jar");
    return is_plain ? std::string(flag[1]) : "";
}

/// What a script needs built: the compiled programs that it starts.
std::string build_for_script(const SourceFiles& files, const SourceFile& script,
                             const fs::path& folder) {
    const std::vector<const SourceFile*> used = files.used_by(script);
    if (std::ranges::none_of(used, &SourceFile::starts_programs)) {
        return "";
    }
    if (const auto holder = folder_holding(files, script.path.parent_path(), {"build.sh"})) {
        return join_command({"bash", word_for(*holder / "build.sh", folder)});
    }
    if (const auto makefile = makefile_for(files, script);
        makefile && (makefile->rule || script.language == Language::shell)) {
        return make_line(*makefile, folder);
    }
    std::vector<std::string> builds;
    for (const SourceFile* file : used) {
        if (file->needs_compiler() && file->has_main()) {
            const auto makefile = makefile_for(files, *file);
            builds.push_back(
                makefile ? make_line(*makefile, folder)
                : file->language == Language::java
                    ? java_build(files, *file, folder, class_path_in(script))
                    : c_build(files, *file, folder, fs::path(file->path).replace_extension()));
        }
    }
    return fmt::to_string(fmt::join(builds, " && "));
}

} // namespace

Recipe recipe_for(const SourceFiles& files, const SourceFile& file, bool is_loaded) {
    Recipe recipe{.folder = working_folder(files, file)};
    auto& [folder, protocol, command, build] = recipe;
    const std::string path = word_for(file.path, folder);
    switch (file.language) {
    case Language::python:
    case Language::javascript:
    case Language::shell:
        command = {file.language == Language::python       ? "python3"
                   : file.language == Language::javascript ? "node"
                                                           : "bash",
                   path};
        command.erase(command.begin(), command.begin() + (is_loaded ? 1 : 0));
        if (!is_loaded && file.path.stem() == "__main__" && file.path.has_parent_path()) {
            folder = file.path.parent_path().parent_path();
            command = {"python3", "-m", file.path.parent_path().filename()};
        }
        build = build_for_script(files, file, folder);
        break;
    case Language::c:
        if (const auto makefile = makefile_for(files, file); makefile && makefile->rule) {
            folder = makefile->folder;
            command = {"./" + makefile->rule->program};
            build = make_line(*makefile, folder);
        } else {
            folder = folder_holding(files, folder, {"include", "CMakeLists.txt"}).value_or(folder);
            command = {"./program.out"};
            build = c_build(files, file, folder, folder / "program.out");
        }
        break;
    case Language::java:
        folder = folder_holding(files, folder, {"pom.xml", "build.gradle"}).value_or(folder);
        command = {"java", "-cp", "classes", main_class_of(file)};
        if (const fs::path resources = "src/main/resources";
            exists(files.root() / folder / resources)) {
            command[2] += ':' + resources.string();
        }
        build = java_build(files, file, folder, "classes");
        break;
    case Language::compiled:
        command = {"./" + path};
        break;
    case Language::jar:
        command = {"java", "-jar", path};
        break;
    }
    return recipe;
}

} // namespace hexarena
