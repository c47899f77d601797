// The members of `Database` that keep a run's file up to date, notice its loss and rescue its
// games.

#include <exception>

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "lib/event/store/database.hpp"

namespace hexarena {
namespace {

/// A busy handler for a checkpoint. SQLite would in the end copy the pages that no reader needs,
/// which leaves a file that is whole only together with its log. The interrupt makes it copy none.
int wait_briefly_for_readers(void* connection, int waits) {
    constexpr int most_milliseconds = 50;
    if (waits < most_milliseconds) {
        sqlite3_sleep(1);
        return 1;
    }
    sqlite3_interrupt(static_cast<sqlite3*>(connection));
    return 0;
}

} // namespace

void Database::watch_file() {
    if (!file_) {
        return;
    }
    transact([this](SQLite::Database& connection) {
        uid_ = connection.execAndGet("SELECT uid FROM tournament").getString();
        sqlite3_wal_autocheckpoint(connection.getHandle(), 0);
        file_state_ = FileState::sound;
        file_->note_contents();
    });
}

void Database::tend_file() {
    require_file();
    const auto now = std::chrono::steady_clock::now();
    if (file_ && file_->has_log() && has_unmerged_log_ && now >= next_merge_) {
        // Not more often, since a copy that is made during a merge may get only a part of it.
        next_merge_ = now + std::chrono::milliseconds(merge_log() ? 1000 : 250);
    }
}

bool Database::has_lost_file() {
    check_file(true);
    return file_state_ > FileState::sound;
}

bool Database::rescue(const std::filesystem::path& copy) {
    if (file_state_ == FileState::overwritten) {
        file_->remove_side_files();
        return false;
    }
    // A file that was only renamed thus becomes complete too.
    if (file_->has_log() && merge_log()) {
        file_->remove_side_files();
    }
    try {
        SQLite::Database target(absolute(copy), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        if (SQLite::Backup(target, *connection_).executeStep() != SQLITE_DONE) {
            throw SQLite::Exception("the database is locked");
        }
        target.exec("PRAGMA journal_mode = DELETE");
    } catch (const SQLite::Exception& error) {
        throw Error(fmt::format("cannot write {}: {}", copy.string(), error.what()));
    }
    file_->remove_side_files();
    return true;
}

void Database::check_file(bool is_thorough) {
    if (file_state_ != FileState::sound) {
        return;
    }
    if (is_thorough || !file_->looks_unchanged()) {
        // Another program may only have touched the file, or merged the log.
        file_->note_contents();
        if (!holds_what_was_stored()) {
            file_state_ = FileState::overwritten;
            return;
        }
    }
    file_state_ = file_->is_in_place() ? FileState::sound : FileState::gone;
}

void Database::require_file() {
    check_file(false);
    if (file_state_ > FileState::sound) {
        throw Error(path_.string() + " was deleted, moved or replaced while it was being written");
    }
}

bool Database::holds_what_was_stored() {
    try {
        connection_->exec("PRAGMA shrink_memory");
        return is_ours(file_->header()) &&
               connection_->execAndGet("SELECT uid FROM tournament").getString() == uid_ &&
               connection_->execAndGet("SELECT count(*) FROM results").getInt64() >= results_ &&
               connection_->execAndGet("PRAGMA quick_check(1)").getString() == "ok";
    } catch (const SQLite::Exception& error) {
        const int code = error.getErrorCode();
        return code != SQLITE_CORRUPT && code != SQLITE_NOTADB && code != SQLITE_ERROR;
    } catch (const std::exception&) {
        return true; // Memory has run out, which says nothing of the file.
    }
}

void Database::note_commit() {
    has_unmerged_log_ = true;
    if (file_state_ == FileState::sound) {
        results_ = connection_->execAndGet("SELECT max(id) FROM results").getInt64();
        if (!file_->has_log()) {
            file_->note_contents();
        }
    }
}

/// Returns whether the file now holds every commit.
bool Database::merge_log() {
    sqlite3* handle = connection_->getHandle();
    sqlite3_busy_handler(handle, wait_briefly_for_readers, handle);
    has_unmerged_log_ = sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_FULL, nullptr,
                                                  nullptr) != SQLITE_OK;
    file_->note_contents();
    wait_patiently();
    return !has_unmerged_log_;
}

} // namespace hexarena
