#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Rewrites what an engine is told so that it says what is in its files, and not where they lie.
/// It works from stored names alone, since the files may be gone or on another machine.
class NamedFiles {
public:
    /// `hashes` has each file by its name among `PlayerVersion::inputs`, with an empty hash if it
    /// is written or is hashed with the program. `folder` is the working folder as it was given,
    /// and `homes` are the folders of the program itself.
    NamedFiles(std::map<std::string, std::string> hashes, std::string folder,
               std::vector<std::string> homes);

    /// Puts the contents of each known path in place of its folders, and cuts the program's own
    /// folder from other paths. Any other slash, as in `1/3` or in a path whose contents are not
    /// hashed, may be all that tells two engines apart, and so stays.
    std::string portable(std::string_view text);

    /// The files that no text so far has named, each with its name below their common folder.
    std::string others() const;

private:
    struct Match {
        std::map<std::string, std::string> files; ///< The name of each, and that below the path.
        bool is_exact = false; ///< The path ends with all that the names have in its place.
    };

    Match find(std::string_view path) const;
    std::string_view path_at_start(std::string_view text) const;
    std::string portable_path(std::string_view path);

    std::map<std::string, std::string> hashes_;
    std::string folder_;
    std::vector<std::string> homes_;
    std::set<std::string> named_;
};

} // namespace hexarena
