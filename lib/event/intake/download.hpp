#pragma once

// Tells which files of a download belong to which student.

#include <filesystem>
#include <string>
#include <vector>

#include "lib/event/intake/platform_names.hpp"
#include "lib/event/intake/unpacking.hpp"

namespace hexarena {

/// One student's part of a download.
struct HandIn {
    struct Part {
        std::filesystem::path source;
        std::filesystem::path
            place; ///< Within the submission. Empty for a folder that is all of it.
    };

    Sender sender;
    std::vector<Part> parts;
    std::string damage; ///< Why it is not whole, or empty.
    std::vector<std::string> remarks;
    std::string attempt; ///< As in `PlatformName`.
};

struct Download {
    std::vector<HandIn> hand_ins;
    UnpackBudget budget;              ///< What is left for the archives that the students made.
    std::vector<std::string> ignored; ///< Files that are nobody's, links and paths that lead out.
    /// If it is one submission in several wrappers, the names of these, any of which may be a
    /// student's.
    std::vector<std::string> inner_names;
};

/// Throws `UsageError` unless it is a file or a folder.
void require_download(const std::filesystem::path& download);

/// Opens a folder or an archive, which is unpacked into `work`. With a `student`, all of it is that
/// student's. `left_out` is no part of it. Throws `Error` if it cannot be read.
Download open_download(const std::filesystem::path& download, const std::string& student,
                       const std::filesystem::path& work, const std::filesystem::path& left_out);

} // namespace hexarena
