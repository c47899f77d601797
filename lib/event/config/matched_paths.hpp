#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/base/settings/config_node.hpp"

namespace hexarena {

/// A path that the pattern of `for_each` matches.
struct MatchedPath {
    std::filesystem::path path;
    /// What was handed in with it: the outermost folder that a wildcard matched and that holds no
    /// other match, or else the match itself. For `class/*/src/main.py` that is each `class/NAME`.
    std::filesystem::path submission;
    /// Its stem, or where other matches have that too, the part of `submission` that varies.
    std::string label;
};

/// The last part of a path, without a file's extension. A dot in a folder's name, as in
/// "ada.lovelace", starts no extension.
std::string stem_of(const std::filesystem::path& path);

/// The matches of a shell's `pattern`, which starts from `folder`, in natural order. `**` stands
/// for any number of folders. Throws `UsageError` if no path or too many match.
std::vector<MatchedPath> find_matches(const std::string& pattern,
                                      const std::filesystem::path& folder);

/// The keys `override` and `exclude` of a file, each of which picks a match by the name that it
/// gives or by its path.
class MatchExceptions {
public:
    struct Verdict {
        bool is_excluded = false;
        std::optional<ConfigNode> overriding; ///< The entry whose keys it gets.
    };

    /// Whether an entry only picks matches, and makes no engine of its own.
    static bool is_only_exception(const ConfigNode& entry);

    /// Notes those of an entry. Throws `PlacedUsageError`.
    void take_from(const ConfigNode& entry);

    /// `folder` is where the paths start.
    Verdict find(const std::string& name, const MatchedPath& match,
                 const std::filesystem::path& folder);

    /// Throws `PlacedUsageError` for one that has picked nothing, since it may be mistyped.
    void require_all_used() const;

private:
    struct Exception {
        ConfigNode key;
        Verdict verdict;
        bool is_used = false;
    };

    void add(const ConfigNode& key, Verdict verdict);

    std::map<std::string, Exception> exceptions_;
    std::vector<std::string> names_; ///< Of all matches so far.
};

} // namespace hexarena
