#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/os/descriptor.hpp"

namespace SQLite {
class Database;
}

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

/// Another process has the database open for writing.
class DatabaseInUse : public UsageError {
public:
    using UsageError::UsageError;
};

/// An open tournament database, for one thread. A foreign or newer file is refused before anything
/// touches it. An older one is migrated by a writer, and left as it is by a reader.
///
/// A process that has one open must not open the file by other means, because closing any
/// descriptor of it would drop SQLite's locks.
class Database {
public:
    enum class Access {
        read,
        write, ///< For one process at a time; readers may come and go.
        /// As `write`, and creates the database if there is none. With an empty path it is made in
        /// memory.
        create,
    };

    static constexpr std::size_t header_size = 100;

    /// Whether a file that begins with these bytes claims to be a tournament database.
    static bool is_ours(std::string_view header);

    /// Throws `UsageError` for a file that is not ours, `DatabaseInUse` for a second writer, and
    /// otherwise `Error`. `notify` is called once in each wait for another program's lock that
    /// lasts two seconds.
    Database(std::filesystem::path path, Access access, NoticeSink notify = {});
    ~Database();

    const std::filesystem::path& path() const { return path_; }

    /// Lets a writer commit faster and never wait for readers, where the disk is local. Without it
    /// the database uses a rollback journal, which is safe on a network file system. The log grows
    /// until `tend_file` is called.
    void use_write_ahead_log();

    /// From now on each transaction throws `Error` if another program has deleted, moved, replaced
    /// or overwritten the file. What was committed before can then be saved with `rescue`. The
    /// write-ahead log is merged only by `tend_file`.
    void watch_file();

    /// For a writer that stays open, to call many times a second. It makes that check, and once a
    /// second moves the write-ahead log into the file, so that a plain copy of it is up to date.
    void tend_file();

    /// Makes the check now and thoroughly, as after a failure.
    bool has_lost_file();

    /// After the file is lost: writes all that was committed to a new database at `copy`, and
    /// returns true. Returns false if the contents were overwritten. Throws `Error` if the copy
    /// cannot be written.
    bool rescue(const std::filesystem::path& copy);

    /// Runs `work` in one transaction, or within the one that is running. A writer's is durable on
    /// return. A failure of SQLite, or a stored value that a `load_` function finds damaged,
    /// becomes an `Error` that names the file. Any other exception passes through unchanged. Either
    /// rolls the transaction back.
    void transact(const std::function<void(SQLite::Database&)>& work);

private:
    enum class FileState : std::uint8_t { unwatched, sound, gone, overwritten };

    void check_file(bool is_thorough);
    void require_file();
    bool holds_what_was_stored();
    void note_commit();
    bool merge_log();
    void open();
    void connect(std::string_view parameters);
    void wait_patiently();
    void open_for_reading();
    int stored_version();
    void migrate(int version);
    void translate_failures(const std::function<void()>& work) const;

    std::filesystem::path path_;
    Access access_;
    NoticeSink notify_;
    std::optional<ClaimedFile>
        file_; ///< A writer's. Declared first, so that it outlives the connection.
    std::unique_ptr<SQLite::Database> connection_;
    bool in_transaction_ = false;
    FileState file_state_ = FileState::unwatched;
    std::string uid_;              ///< Of a watched file, as is `results_`.
    std::int64_t results_ = 0;     ///< How many have been stored.
    bool has_unmerged_log_ = true; ///< Whether the file itself may lack a commit.
    std::chrono::steady_clock::time_point next_merge_;
};

} // namespace hexarena
