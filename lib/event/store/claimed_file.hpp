#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// The file of a database as its writer holds it, beside SQLite. It tells when another program has
/// taken the file away or written to it, which SQLite would not notice.
class ClaimedFile {
public:
    /// `claim` is the descriptor that `try_to_lock` gave for `path`.
    ClaimedFile(const std::filesystem::path& path, Descriptor claim);

    /// From now on the database has a write-ahead log.
    void expect_log();
    bool has_log() const { return has_log_; }

    /// Whether the path still leads to this file, and its log is still beside it.
    bool is_in_place() const;

    /// The file's first bytes.
    std::string header() const;

    /// Whether the file looks as it did at the last `note_contents`.
    bool looks_unchanged() const { return stamp() == noted_; }
    void note_contents() { noted_ = stamp(); }

    /// Removes SQLite's files beside the path, which would damage another database there.
    void remove_side_files() const;

private:
    std::string stamp() const;

    std::string path_;   ///< Absolute.
    std::string target_; ///< With links resolved, as SQLite names its files.
    Descriptor claim_;
    bool has_log_ = false;
    std::string noted_;
};

} // namespace hexarena
