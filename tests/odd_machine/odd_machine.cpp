// Preloaded, this makes a program see a kernel without /proc/*/children, and mounts that show one
// owner for every file, as CIFS does.

#include <cerrno>
#include <fcntl.h>
#include <string_view>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

int status_with_fixed_owner(int folder, const char* path, struct stat* status, int flags) {
    const int result = ::fstatat(folder, path, status, flags);
    status->st_uid = 4242;
    return result;
}

} // namespace

// The C library declares these names with other parameters, so they are given as assembler names.
int open_without_children(const char* path, int flags, mode_t mode) asm("open");
int fixed_lstat(const char* path, struct stat* status) asm("lstat");
int fixed_fstat(int file, struct stat* status) asm("fstat");

int open_without_children(const char* path, int flags, mode_t mode) {
    if (std::string_view(path).ends_with("/children")) {
        errno = ENOENT;
        return -1;
    }
    return static_cast<int>(::syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

int fixed_lstat(const char* path, struct stat* status) {
    return status_with_fixed_owner(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int fixed_fstat(int file, struct stat* status) {
    return status_with_fixed_owner(file, "", status, AT_EMPTY_PATH);
}
