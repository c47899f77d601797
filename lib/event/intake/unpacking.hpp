#pragma once

// Writes strangers' files into a folder of ours. No link is ever made, so nothing can be written
// outside that folder, and system files such as `__MACOSX` are left out. A fault of the machine,
// such as a full disk, throws `filesystem_error`, so that no student is blamed for it.

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hexarena {

/// How many bytes may still be unpacked. Each file also counts as a block of the disk.
struct UnpackBudget {
    std::uint64_t bytes = 0;

    /// What the limits on archives allow for so many packed bytes.
    static UnpackBudget for_packed(std::uint64_t packed);
    /// Returns false, and takes nothing, if fewer are left.
    bool spend(std::uint64_t count);
};

struct UnpackOutcome {
    /// The cause for each file that is missing because it could not be read or written.
    std::map<std::filesystem::path, std::string> failures;
    std::vector<std::string> skipped; ///< Links, and paths that would lead out of the folder.
};

/// Whether a file is named as an archive is. Formats that merely use one, such as `.jar` and
/// `.pt`, are not meant. A file without an extension is judged by its first bytes.
bool is_archive_file(const std::filesystem::path& file);

/// The file's name without the extensions of archives.
std::string archive_stem(const std::filesystem::path& file);

/// Unpacks one archive, and not those within it. Throws `Error` if it cannot be read as a whole.
UnpackOutcome unpack_archive(const std::filesystem::path& archive,
                             const std::filesystem::path& folder, UnpackBudget& budget);

/// Copies a file or a folder to the path `to`, except for anything within `left_out`.
UnpackOutcome copy_files(const std::filesystem::path& from, const std::filesystem::path& to,
                         const std::filesystem::path& left_out);

/// What a folder holds directly, in natural order and without system files.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

} // namespace hexarena
