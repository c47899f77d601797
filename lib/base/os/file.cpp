#include "lib/base/os/file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/core/error.hpp"
#include "lib/base/os/host.hpp"

namespace hexarena {
namespace {

constexpr std::size_t file_block_size = std::size_t{1} << 16;

std::string link_to(const Descriptor& file) {
    return "/proc/self/fd/" + std::to_string(file.get());
}

[[noreturn]] void cannot_write(const std::filesystem::path& path) {
    throw_system_error("cannot write " + path.string());
}

struct flock claim_of_file() {
    constexpr off_t byte_that_sqlite_never_locks = 0x50000000;
    struct flock claim{};
    claim.l_type = F_WRLCK;
    claim.l_start = byte_that_sqlite_never_locks;
    claim.l_len = 1;
    return claim;
}

} // namespace

std::filesystem::path normal_path(const std::filesystem::path& path) {
    const std::filesystem::path normal = path.lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code unknown;
    return normal_path(weakly_canonical(absolute(path, unknown), unknown));
}

bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take) {
    const std::string action = "cannot read " + path.string();
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) {
        throw_system_error(action);
    }
    std::array<char, file_block_size> block;
    while (const std::size_t count = read_some(file.get(), block, action)) {
        take({block.data(), count});
    }
}

std::size_t read_some(int descriptor, std::span<char> space, std::string_view action) {
    ssize_t count = 0;
    while ((count = ::read(descriptor, space.data(), space.size())) < 0) {
        if (errno != EINTR) {
            throw_system_error(action);
        }
    }
    return static_cast<std::size_t>(count);
}

Descriptor open_temporary_file() {
    std::string name = std::filesystem::temp_directory_path() / "hexarena-XXXXXX";
    Descriptor file(mkostemp(name.data(), O_CLOEXEC));
    if (!file) {
        cannot_write(name);
    }
    unlink(name.c_str());
    return file;
}

Descriptor copy_to_temporary_file(int descriptor) {
    Descriptor copy = open_temporary_file();
    std::array<char, file_block_size> block;
    while (const std::size_t count = read_some(descriptor, block)) {
        write_all(copy.get(), {block.data(), count}, "a temporary file");
    }
    return copy;
}

std::string read_file(const std::filesystem::path& path) {
    std::string bytes;
    read_blocks(path, [&](std::string_view block) { bytes += block; });
    return bytes;
}

void write_all(int descriptor, std::string_view bytes, const std::filesystem::path& path) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno == EPIPE) {
            throw ClosedPipe("cannot write " + path.string() + ": Broken pipe");
        } else if (errno != EINTR) {
            cannot_write(path);
        }
    }
}

void append_to_file(const std::filesystem::path& path, std::string_view bytes) {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!file) {
        cannot_write(path);
    }
    write_all(file.get(), bytes, path);
}

AtomicFile::AtomicFile(const std::filesystem::path& path) : path_(path) {
    struct stat existing{};
    const bool exists = ::stat(path.c_str(), &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode)) {
        file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    } else {
        if (exists && std::filesystem::is_symlink(path)) {
            path_ = std::filesystem::canonical(path);
        }
        open_draft();
        if (file_ && exists) {
            ::fchmod(file_.get(), existing.st_mode & 0777);
        }
    }
    if (!file_) {
        cannot_write(path);
    }
}

void AtomicFile::open_draft() {
    draft_ = path_.parent_path() / (".hexarena-" + unique_name());
    file_ = Descriptor(
        ::open((path_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
    is_nameless_ = file_ && ::access(link_to(file_).c_str(), F_OK) == 0;
    if (!is_nameless_) {
        file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    }
}

AtomicFile::~AtomicFile() {
    if (!draft_.empty()) {
        ::unlink(draft_.c_str());
    }
}

void AtomicFile::write(std::string_view bytes) {
    buffer_ += bytes;
    if (buffer_.size() >= file_block_size) {
        write_all(file_.get(), buffer_, path_);
        buffer_.clear();
    }
}

void AtomicFile::commit() {
    write_all(file_.get(), buffer_, path_);
    buffer_.clear();
    const auto name_draft = [&] {
        return !is_nameless_ || ::linkat(AT_FDCWD, link_to(file_).c_str(), AT_FDCWD, draft_.c_str(),
                                         AT_SYMLINK_FOLLOW) == 0;
    };
    if (!draft_.empty() && (::fsync(file_.get()) != 0 || !name_draft() ||
                            ::rename(draft_.c_str(), path_.c_str()) != 0)) {
        cannot_write(path_);
    }
    draft_.clear();
    file_.close();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

std::optional<Descriptor> try_to_lock(const std::filesystem::path& path) {
    Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file) {
        throw_system_error("cannot open " + path.string() + " for writing");
    }
    struct flock claim = claim_of_file();
    if (::fcntl(file.get(), F_OFD_SETLK, &claim) == 0) {
        return file;
    }
    if (errno != EAGAIN && errno != EACCES) {
        throw_system_error("cannot lock " + path.string());
    }
    return std::nullopt;
}

bool is_locked(const std::filesystem::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    struct flock claim = claim_of_file();
    return file && ::fcntl(file.get(), F_OFD_GETLK, &claim) == 0 && claim.l_type != F_UNLCK;
}

} // namespace hexarena
