#include "lib/event/store/claimed_file.hpp"

#include <algorithm>
#include <cerrno>
#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/event/store/database.hpp"

namespace hexarena {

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

} // namespace hexarena
