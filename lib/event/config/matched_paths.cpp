#include "lib/event/config/matched_paths.hpp"

#include <algorithm>
#include <cstring>
#include <glob.h>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/config/tournament_config.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_searched_paths = 100'000;

/// Adds the paths in `folder` that match one part of a pattern.
void add_matches(const std::filesystem::path& folder, const std::filesystem::path& part,
                 std::vector<std::string>& paths) {
    const std::filesystem::path literal_folder =
        replaced(folder.string(), {{"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}, {"\\", "\\\\"}});
    glob_t found{};
    ::glob((literal_folder / part).c_str(), GLOB_NOSORT, nullptr, &found);
    paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
}

/// Adds `folder` and the folders below it, but no hidden ones, and follows no link.
void add_folders_from(const std::filesystem::path& folder, std::vector<std::string>& paths) {
    paths.push_back(folder);
    std::error_code unreadable;
    for (std::filesystem::recursive_directory_iterator
             entry(folder, std::filesystem::directory_options::skip_permission_denied, unreadable),
         end;
         entry != end && paths.size() <= most_searched_paths; entry.increment(unreadable)) {
        if (std::error_code gone; entry->path().filename().native().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_directory(gone)) {
            paths.push_back(entry->path());
        }
    }
}

/// The pattern is matched part by part, since one call of glob cannot be stopped, and links may
/// multiply its matches without end.
std::vector<std::filesystem::path> matching_paths(const std::filesystem::path& pattern,
                                                  const std::filesystem::path& folder) {
    std::vector<std::string> paths{pattern.is_absolute() ? pattern.root_path() : folder};
    for (const std::filesystem::path& part : pattern.relative_path()) {
        // At the end of a pattern it stands for one name, as `*` does.
        const bool is_deep = part == "**" && !normal_path(pattern).native().ends_with("**");
        for (const std::string& parent : std::exchange(paths, {})) {
            if (is_deep) {
                add_folders_from(parent, paths);
            } else {
                add_matches(parent, part, paths);
            }
            if (paths.size() > most_searched_paths) {
                throw UsageError(fmt::format("the pattern leads through more than {} paths",
                                             with_commas(most_searched_paths)));
            }
        }
    }
    return {paths.begin(), paths.end()};
}

std::vector<std::filesystem::path> sorted_matches(const std::string& pattern,
                                                  const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths = matching_paths(pattern, folder);
    if (pattern.ends_with('/')) {
        std::error_code unknown;
        std::erase_if(paths, [&](const auto& path) { return !is_directory(path, unknown); });
    }
    for (std::filesystem::path& path : paths) {
        path = path.has_filename() ? path : path.parent_path();
    }
    std::ranges::sort(paths, [](const auto& one, const auto& another) {
        return ::strverscmp(one.c_str(), another.c_str()) < 0;
    });
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return paths;
}

/// The folder in which the pattern's first wildcard is matched.
std::filesystem::path fixed_start(const std::filesystem::path& pattern,
                                  std::filesystem::path folder) {
    for (const std::filesystem::path& part : normal_path(pattern).parent_path()) {
        if (part.native().find_first_of("*?[") != std::string::npos) {
            break;
        }
        folder /= part;
    }
    return normal_path(folder);
}

/// The folders between `start` and a path below it, innermost first.
std::vector<std::filesystem::path> folders_between(const std::filesystem::path& start,
                                                   const std::filesystem::path& path) {
    std::vector<std::filesystem::path> folders;
    for (auto above = normal_path(path).parent_path(); above != start && lies_within(above, start);
         above = above.parent_path()) {
        folders.push_back(above);
    }
    return folders;
}

} // namespace

std::string stem_of(const std::filesystem::path& path) {
    std::error_code unknown;
    return is_directory(path, unknown) ? path.filename() : path.stem();
}

std::vector<MatchedPath> find_matches(const std::string& pattern,
                                      const std::filesystem::path& folder) {
    const std::vector<std::filesystem::path> paths = sorted_matches(pattern, folder);
    if (paths.empty() || pattern.empty()) {
        throw UsageError(
            fmt::format("nothing in {} matches {}", folder.string(), in_quotes(pattern)));
    }
    if (paths.size() > most_matched_paths) {
        throw UsageError(fmt::format("{} paths match, and the limit is {}",
                                     with_commas(std::ssize(paths)),
                                     with_commas(most_matched_paths)));
    }
    const std::filesystem::path start = fixed_start(pattern, folder);
    std::vector<MatchedPath> matches;
    std::map<std::filesystem::path, int> matches_below;
    std::map<std::string, int> uses_of_stem;
    for (const std::filesystem::path& path : paths) {
        ++uses_of_stem[matches.emplace_back(MatchedPath{path, path, stem_of(path)}).label];
        for (const std::filesystem::path& above : folders_between(start, path)) {
            ++matches_below[above];
        }
    }
    for (MatchedPath& match : matches) {
        for (const std::filesystem::path& above : folders_between(start, match.path)) {
            match.submission = matches_below[above] == 1 ? above : match.submission;
        }
        if (uses_of_stem[match.label] > 1) {
            match.label = normal_path(match.submission).lexically_relative(start);
        }
    }
    return matches;
}

bool MatchExceptions::is_only_exception(const ConfigNode& entry) {
    return entry.find("override") || (entry.find("exclude") && !entry.find("for_each"));
}

void MatchExceptions::take_from(const ConfigNode& entry) {
    if (const auto overridden = entry.find("override")) {
        for (const char* key : {"for_each", "sweep", "rung", "submission", "exclude"}) {
            if (const auto node = entry.find(key)) {
                node->fail(R"(cannot stand beside "override")", "inapplicable-key");
            }
        }
        add(*overridden, {.overriding = entry});
    } else if (const auto excluded = entry.find("exclude")) {
        if (is_only_exception(entry) && entry.keys().size() > 1) {
            excluded->fail(R"(must stand alone, or beside "for_each")", "inapplicable-key");
        }
        for (const ConfigNode& one :
             excluded->is_list() ? excluded->items() : std::vector{*excluded}) {
            add(one, {.is_excluded = true});
        }
    }
}

void MatchExceptions::add(const ConfigNode& key, Verdict verdict) {
    if (!exceptions_.try_emplace(normal_path(key.text()), Exception{key, std::move(verdict)})
             .second) {
        key.fail("picks a match that is already overridden or excluded");
    }
}

MatchExceptions::Verdict MatchExceptions::find(const std::string& name, const MatchedPath& match,
                                               const std::filesystem::path& folder) {
    names_.push_back(name);
    for (const std::filesystem::path& key :
         {std::filesystem::path(name), match.path.lexically_proximate(folder),
          match.submission.lexically_proximate(folder)}) {
        if (const auto found = exceptions_.find(normal_path(key)); found != exceptions_.end()) {
            found->second.is_used = true;
            return found->second.verdict;
        }
    }
    return {};
}

void MatchExceptions::require_all_used() const {
    for (const auto& [text, exception] : exceptions_) {
        if (!exception.is_used) {
            exception.key.fail(fmt::format(R"(is {}, which is no match of a "for_each"{})",
                                           in_quotes(text), suggest_near_miss(text, names_)));
        }
    }
}

} // namespace hexarena
