#include "lib/event/intake/entry_points.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {
namespace {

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

/// Any Python file can be run, but most are only modules.
bool may_read_input(const SourceFile* file) {
    return file->language != Language::python ||
           std::ranges::any_of(
               std::array{"stdin", "input", "socket", "open(0", "read(0", "cmdloop"},
               [&](const char* word) { return file->has(word); });
}

} // namespace

bool can_be_started(const SourceFile& file) {
    return !file.needs_compiler() || file.has_main();
}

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

std::vector<EntryPoint> programs_taken_for(const Protocol& protocol, const SourceFiles& files) {
    std::vector<EntryPoint> points;
    for (const SourceFile& file : files.code()) {
        if (protocol.abilities.is_python ? file.path.extension() == ".py" : can_be_started(file)) {
            points.push_back({&file, &protocol});
        }
    }
    return points;
}

void note_command_files(const SourceFiles& files, std::vector<EntryPoint>& points) {
    for (const std::filesystem::path& path : files.all_files()) {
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

} // namespace hexarena
