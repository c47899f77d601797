#include "lib/os/file_lock.hpp"

#include <cerrno>
#include <fcntl.h>

namespace hexarena {

std::optional<Descriptor> try_to_lock(const std::filesystem::path& path) {
    Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file) {
        throw_system_error("cannot open " + path.string() + " for writing");
    }
    constexpr off_t byte_that_sqlite_never_locks = 0x50000000;
    struct flock claim{};
    claim.l_type = F_WRLCK;
    claim.l_start = byte_that_sqlite_never_locks;
    claim.l_len = 1;
    if (::fcntl(file.get(), F_OFD_SETLK, &claim) == 0) {
        return file;
    }
    if (errno != EAGAIN && errno != EACCES) {
        throw_system_error("cannot lock " + path.string());
    }
    return std::nullopt;
}

} // namespace hexarena
