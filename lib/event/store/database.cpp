#include "lib/event/store/database.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <span>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

#include <SQLiteCpp/Database.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "lib/base/os/file.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/event/store/schema.hpp"
#include "lib/event/store/sql.hpp"

namespace hexarena {
namespace {

/// SQLite's busy handler. A long wait is announced, and ends at an interrupt or after ten minutes.
int wait_for_other_program(void* notice_sink, int waits) {
    constexpr int waits_per_second = 100;
    if (const NoticeSink& notify = *static_cast<NoticeSink*>(notice_sink);
        waits == 2 * waits_per_second && notify) {
        notify("Waiting for another program to release the database...");
    }
    sqlite3_sleep(1000 / waits_per_second);
    return waits < 2 * waits_per_second ||
           (waits < 600 * waits_per_second && !is_interrupt_pending());
}

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) {
        number = number << 8 | static_cast<unsigned char>(byte);
    }
    return number;
}

/// The path is made absolute, so that SQLite gives no special meaning to a name like ":memory:".
std::string file_uri(const std::filesystem::path& path) {
    std::string uri = "file://";
    for (const char c : absolute(path).string()) {
        uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02x}", c) : std::string(1, c);
    }
    return uri;
}

/// Whether SQLite has a file with this suffix beside the database.
bool has_side_file(const std::filesystem::path& database, const char* suffix) {
    std::error_code unknown;
    return exists(canonical(database, unknown).concat(suffix), unknown);
}

bool is_lack_of_write_access(const SQLite::Exception& error) {
    return error.getErrorCode() == SQLITE_CANTOPEN || error.getErrorCode() == SQLITE_READONLY;
}

} // namespace

ClaimedFile::ClaimedFile(const std::filesystem::path& path, Descriptor claim)
    : path_(absolute(path)), target_(weakly_canonical(absolute(path))), claim_(std::move(claim)) {}

void ClaimedFile::expect_log() {
    has_log_ = true;
    note_contents();
}

bool ClaimedFile::is_in_place() const {
    // A file system that merely fails to answer has not lost the file.
    const auto is_missing = [] { return errno == ENOENT || errno == ENOTDIR; };
    struct stat named{};
    struct stat held{};
    if (::stat(path_.c_str(), &named) != 0) {
        return !is_missing();
    }
    if (has_log_ && ::access((target_ + "-wal").c_str(), F_OK) != 0 && is_missing()) {
        return false;
    }
    return ::fstat(claim_.get(), &held) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

std::string ClaimedFile::header() const {
    std::string bytes(Database::header_size, '\0');
    bytes.resize(std::max<ssize_t>(0, ::pread(claim_.get(), bytes.data(), bytes.size(), 0)));
    return bytes;
}

std::string ClaimedFile::stamp() const {
    struct stat held{};
    ::fstat(claim_.get(), &held);
    // Without a log the header counts every change, and a network's times may arrive late.
    return has_log_
               ? fmt::format("{} {} {}", held.st_size, held.st_mtim.tv_sec, held.st_mtim.tv_nsec)
               : fmt::format("{} {}", held.st_size, header());
}

void ClaimedFile::remove_side_files() const {
    if (has_log_) {
        ::unlink((target_ + "-wal").c_str());
        ::unlink((target_ + "-shm").c_str());
    }
}

bool Database::is_ours(std::string_view header) {
    return big_endian(header.substr(std::min<std::size_t>(68, header.size()))) ==
           database_application_id;
}

Database::Database(std::filesystem::path path, Access access, NoticeSink notify)
    : path_(std::move(path)), access_(access), notify_(std::move(notify)) {
    if (std::error_code cause; access != Access::create && !is_regular_file(path_, cause)) {
        throw Error(fmt::format("cannot open {}: {}", path_.string(),
                                cause ? cause.message() : "it is not a file"));
    }
    if (access != Access::read && !path_.empty()) {
        auto lock = try_to_lock(path_);
        if (!lock) {
            throw DatabaseInUse(
                fmt::format("{} is in use by another hex-tourney; stop that one first, "
                            "or use another database",
                            path_.string()));
        }
        file_.emplace(path_, std::move(*lock));
    }
    translate_failures([this] { open(); });
}

Database::~Database() {
    check_file(false);
    if (file_state_ > FileState::sound) {
        // The path may lead to another database by now.
        sqlite3_db_config(connection_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    } else if (access_ != Access::read) {
        // Merges the write-ahead log, so that one file is left. If a reader prevents that, the next
        // writer does it.
        sqlite3_busy_timeout(connection_->getHandle(), 0);
        connection_->tryExec("PRAGMA journal_mode = DELETE");
    }
}

void Database::open() {
    // Readers too ask for write access, which recovery after a crash needs; SQLite does without it
    // if the file is protected.
    connect("mode=rw");
    if (access_ == Access::read) {
        open_for_reading();
        return;
    }
    const int version = file_ ? stored_version() : 0;
    if (!file_) {
        connection_->exec("PRAGMA temp_store = MEMORY");
    }
    connection_->exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA");
    migrate(version);
}

void Database::connect(std::string_view parameters) {
    connection_ = std::make_unique<SQLite::Database>(
        path_.empty() ? ":memory:" : fmt::format("{}?{}", file_uri(path_), parameters),
        SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX | SQLite::OPEN_URI);
    wait_patiently();
    define_schema_functions(*connection_);
}

void Database::wait_patiently() {
    sqlite3_busy_handler(connection_->getHandle(), wait_for_other_program, &notify_);
}

void Database::open_for_reading() {
    int version = 0;
    try {
        version = stored_version();
    } catch (const SQLite::Exception& error) {
        if (!is_lack_of_write_access(error) || has_side_file(path_, "-journal") ||
            (has_side_file(path_, "-wal") && has_side_file(path_, "-shm"))) {
            throw;
        }
        // The file was left in WAL mode, and SQLite cannot create the missing -wal or -shm file.
        // A running writer would have both, so this reader can do without locks and shared memory.
        connect(has_side_file(path_, "-wal") ? "mode=ro&vfs=unix-none" : "mode=ro&immutable=1");
        connection_->exec("PRAGMA locking_mode = EXCLUSIVE");
        version = stored_version();
    }
    if (version < std::ssize(schema_steps())) {
        sqlite3_db_config(connection_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        connection_->exec("PRAGMA temp_store = MEMORY");
    }
    for (const SchemaStep& step : std::span(schema_steps()).subspan(version)) {
        connection_->exec(step.stand_in);
    }
    connection_->exec("PRAGMA query_only = ON");
}

int Database::stored_version() {
    // The header is read raw first, since even a query may recover or lock a foreign file.
    sqlite3_file* file = nullptr;
    sqlite3_file_control(connection_->getHandle(), "main", SQLITE_FCNTL_FILE_POINTER,
                         static_cast<void*>(&file));
    sqlite3_int64 size = 0;
    std::array<char, header_size> bytes{};
    file->pMethods->xFileSize(file, &size);
    file->pMethods->xRead(file, bytes.data(), bytes.size(), 0);
    const std::string_view header(bytes.data(), bytes.size());
    if (size > 0 && !is_ours(header)) {
        throw UsageError(path_.string() + " is not a Hexarena database; it was left untouched");
    }
    const auto require_known = [&](std::uint32_t version) {
        if (version > schema_steps().size()) {
            throw UsageError(fmt::format("{} was written by a newer Hexarena (schema version {}; "
                                         "this one knows {}); it was left untouched",
                                         path_.string(), version, schema_steps().size()));
        }
        return static_cast<int>(version);
    };
    require_known(big_endian(header.substr(60)));
    const int version = require_known(connection_->execAndGet("PRAGMA user_version").getUInt());
    if (version == 0 && access_ != Access::create) {
        throw Error(path_.string() + " holds no tournament yet");
    }
    return version;
}

void Database::migrate(int version) {
    if (version < std::ssize(schema_steps())) {
        // A step may remove secrets, of which no trace must stay in the file's free space.
        connection_->exec("PRAGMA secure_delete = ON");
        transact([&](SQLite::Database& sql) {
            for (const SchemaStep& step : std::span(schema_steps()).subspan(version)) {
                sql.exec(step.upgrade);
            }
            sql.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                 database_application_id, schema_steps().size()));
        });
        if (version > 0) {
            connection_->tryExec("VACUUM"); // Earlier writers may have left copies of rows there.
        }
    }
    sqlite3_busy_timeout(connection_->getHandle(), 0);
    connection_->tryExec("PRAGMA journal_mode = DELETE");
    wait_patiently();
}

void Database::use_write_ahead_log() {
    if (is_on_local_disk(path_)) {
        // The query makes SQLite create the log.
        translate_failures([this] {
            if (connection_->execAndGet("PRAGMA journal_mode = WAL").getString() == "wal") {
                connection_->exec("SELECT uid FROM tournament");
                file_->expect_log();
            }
        });
    }
}

void Database::transact(const std::function<void(SQLite::Database&)>& work) {
    if (in_transaction_) {
        work(*connection_);
        return;
    }
    require_file();
    translate_failures([&] {
        connection_->exec(access_ == Access::read ? "BEGIN" : "BEGIN IMMEDIATE");
        in_transaction_ = true;
        try {
            work(*connection_);
            connection_->exec("COMMIT");
            in_transaction_ = false;
        } catch (...) {
            in_transaction_ = false;
            connection_->tryExec("ROLLBACK");
            throw;
        }
        note_commit();
    });
    require_file();
}

void Database::translate_failures(const std::function<void()>& work) const {
    const auto damaged = [&](const char* cause) {
        return Error(fmt::format("{} is damaged: {}", path_.string(), cause));
    };
    try {
        work();
    } catch (const SQLite::Exception& error) {
        const int code = error.getErrorCode();
        if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
            throw damaged(error.what());
        }
        if (is_lack_of_write_access(error) && access_ == Access::read &&
            (has_side_file(path_, "-journal") || has_side_file(path_, "-wal"))) {
            throw Error(fmt::format(
                "cannot read {0}: {1}\nA run left it in the middle of writing. Copy it, with every "
                "file whose name begins with {0}-, to a folder that you can write, and read the "
                "copy.",
                path_.string(), error.what()));
        }
        const bool full = code == SQLITE_FULL || code == SQLITE_IOERR;
        throw Error(fmt::format("cannot {} {}: {}{}", access_ == Access::read ? "read" : "write",
                                path_.string(), error.what(),
                                full && access_ != Access::read
                                    ? "\nEvery game announced so far is stored. Make room on the "
                                      "disk, and run the same command to resume."
                                    : ""));
    } catch (const DamagedData& error) {
        throw damaged(error.what());
    }
}

} // namespace hexarena
