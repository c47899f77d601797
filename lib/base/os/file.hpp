#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// The path without `.`, `..` and a slash at its end. The file system is not consulted.
std::filesystem::path normal_path(const std::filesystem::path& path);

/// The same, but absolute and with links followed as far as it exists. An empty path stays empty.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies below it, judging by their text alone.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Hands over a file piece by piece. Throws `Error` naming the file and the cause.
void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take);

/// Fills some of `space` and returns the number of bytes, which is 0 only at the end. Throws
/// `Error` with `action` and the cause.
std::size_t read_some(int descriptor, std::span<char> space,
                      std::string_view action = "cannot read");

/// An empty file in the temporary folder. It has no name, and so is gone once it is closed.
Descriptor open_temporary_file();

/// Such a file with all that is left to read from `descriptor`.
Descriptor copy_to_temporary_file(int descriptor);

/// The whole of a file.
std::string read_file(const std::filesystem::path& path);

/// Writes all of `bytes`. Throws `Error` naming `path` and the cause.
void write_all(int descriptor, std::string_view bytes, const std::filesystem::path& path);

/// Adds to the end of a file, which is made if need be.
void append_to_file(const std::filesystem::path& path, std::string_view bytes);

/// A file that appears under its name whole, at `commit`, or not at all. Where the file system
/// allows, its draft has no name, and so a killed process leaves nothing behind. A symbolic link is
/// followed, and a device or pipe is written in place. Failures throw `Error`.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    /// Buffered, so small pieces are cheap.
    void write(std::string_view bytes);
    void commit();

private:
    void open_draft();

    std::filesystem::path path_;
    std::filesystem::path draft_; ///< Empty once committed, and when writing in place.
    bool is_nameless_ = false;    ///< The draft takes its name only at `commit`.
    Descriptor file_;
    std::string buffer_;
};

/// Writes and commits an `AtomicFile`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Claims a file, which is made if need be, until the descriptor closes or the process dies. Gives
/// nothing if another holds the claim. It hinders neither readers nor SQLite's own locks, and works
/// across a network file system.
std::optional<Descriptor> try_to_lock(const std::filesystem::path& path);

/// Whether anybody holds the claim of `try_to_lock`. It opens the file, so it is not for a
/// database.
bool is_locked(const std::filesystem::path& path);

/// The first bytes of every SQLite database.
inline constexpr std::string_view sqlite_signature{"SQLite format 3\0", 16};

} // namespace hexarena
