#include "lib/event/store/named_files.hpp"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

std::string_view without_last_slashes(std::string_view path) {
    return path.substr(0, path.find_last_not_of('/') + 1);
}

} // namespace

NamedFiles::NamedFiles(std::map<std::string, std::string> hashes, std::string folder,
                       std::vector<std::string> homes)
    : hashes_(std::move(hashes)), folder_(std::move(folder)), homes_(std::move(homes)) {
    for (std::string& home : homes_) {
        home.resize(without_last_slashes(home).size());
    }
    std::erase(homes_, "");
}

std::string NamedFiles::portable(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::string_view path = path_at_start(text);
        plain.append(portable_path(path)).append(text.substr(path.size(), 1));
        text.remove_prefix(std::min(path.size() + 1, text.size()));
    }
    return plain;
}

std::string NamedFiles::others() const {
    std::map<std::string, std::string> rest = hashes_;
    std::erase_if(
        rest, [&](const auto& file) { return file.second.empty() || named_.contains(file.first); });
    if (rest.empty()) {
        return {};
    }
    const std::string& first = rest.begin()->first;
    const auto common = std::ranges::mismatch(first, rest.rbegin()->first).in1;
    const std::size_t folder = std::string_view(first.begin(), common).rfind('/') + 1;
    std::string text;
    for (const auto& [name, hash] : rest) {
        text += fmt::format("<{} {}>", name.substr(folder), hash);
    }
    return text;
}

/// Stored names start from the tournament's folder, which is not stored, and have their links
/// resolved. A path is therefore taken for the file or folder with which it shares the longest end.
NamedFiles::Match NamedFiles::find(std::string_view path) const {
    const std::string full = (std::filesystem::path(folder_) / path).lexically_normal().string();
    const std::vector<std::string_view> wanted = split(without_last_slashes(full), '/');
    const bool has_slash = path.find('/') != path.npos;
    Match match;
    std::ptrdiff_t longest = 1;
    for (const auto& [name, hash] : hashes_) {
        const std::vector<std::string_view> parts = split(name, '/');
        for (auto end = parts.rbegin(); end != parts.rend(); ++end) {
            const auto differs =
                std::mismatch(end, parts.rend(), wanted.rbegin(), wanted.rend()).first;
            const std::ptrdiff_t shared = differs - end;
            const bool is_exact = differs == parts.rend();
            // A plain word may be the name of a folder far above by chance.
            const bool is_sure = is_exact || has_slash || shared > 1 || end == parts.rbegin();
            if (shared < longest || !is_sure) {
                continue;
            }
            if (std::exchange(longest, shared) < shared) {
                match = {};
            }
            match.is_exact |= is_exact;
            match.files[name] = fmt::to_string(fmt::join(end.base(), parts.end(), "/"));
        }
    }
    return match;
}

/// A space ends a path, unless it is within a known one.
std::string_view NamedFiles::path_at_start(std::string_view text) const {
    const std::string_view spaced = text.substr(0, text.find_first_of("=,:;'\""));
    if (spaced.starts_with('/') && spaced.find(" /") == spaced.npos && find(spaced).is_exact) {
        return spaced;
    }
    std::size_t known = 0;
    for (const std::string& home : homes_) {
        known = text.starts_with(home) ? std::max(known, home.size()) : known;
    }
    return text.substr(0, text.find_first_of(" =,:;'\"", known));
}

std::string NamedFiles::portable_path(std::string_view path) {
    const std::string_view trimmed = without_last_slashes(path);
    if (trimmed.empty()) {
        return std::string(path);
    }
    const Match match = find(path);
    std::set<std::string> contents;
    for (const auto& [name, below] : match.files) {
        if (const std::string& hash = hashes_.at(name); !hash.empty()) {
            contents.insert(fmt::format("<{} {}>", below, hash));
            named_.insert(name);
        }
    }
    if (!contents.empty()) {
        return fmt::to_string(fmt::join(contents, ""));
    }
    for (const std::string& home : homes_) {
        if (trimmed == home) {
            return ".";
        }
    }
    // A log is known only once it exists, and must give the same text before that.
    if (!match.files.empty() || trimmed.ends_with(".log")) {
        return std::string(trimmed.substr(trimmed.rfind('/') + 1));
    }
    for (const std::string& home : homes_) {
        if (trimmed.starts_with(home + '/')) {
            return std::string(trimmed.substr(home.size() + 1));
        }
    }
    return std::string(path);
}

} // namespace hexarena
