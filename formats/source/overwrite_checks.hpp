#pragma once

// Checks that keep a command from writing its result over a file that would be missed.

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/target.hpp"

namespace hexarena {

/// What a command writes. Such output may replace only a file of the same kind.
struct OutputKind {
    std::string name; ///< As in "a report".
    /// Whether a file that begins with this text is of the kind.
    std::function<bool(std::string_view head)> recognises;
};

OutputKind report_kind();
OutputKind games_kind(RecordFormat format);

/// A file that the user has named for a command's result.
struct OutputFile {
    std::filesystem::path path; ///< Empty or `-` for standard output.
    bool is_forced = false;     ///< It replaces whatever is there, and no check applies.

    bool names_file() const { return !path.empty() && path != "-"; }

    /// Throws `UsageError` if writing it would replace a database, one of the sources, a file in a
    /// source folder, or a file that is not of this kind.
    void require_replaceable(const OutputKind& kind,
                             const std::vector<std::string>& sources = {}) const;

    /// Only the check on one source.
    void require_outside(const std::string& source) const;

    /// For a result that holds no game, but only `text`. Throws `UsageError` if there is a file
    /// with more than that.
    void require_nothing_to_lose(std::string_view text = "") const;
};

/// Whether `path` is `source` or lies within it, under whatever names and links.
bool lies_in_source(const std::filesystem::path& path, const std::string& source);

} // namespace hexarena
