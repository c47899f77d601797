#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/text/stream.hpp"
#include "lib/base/os/descriptor.hpp"

struct archive;

namespace hexarena {

class GzipReader;

inline constexpr std::string_view gzip_signature = "\x1f\x8b";

enum class Packing : std::uint8_t {
    none,
    compressed, ///< gzip, bzip2, xz or Zstandard: one stream without a name.
    tar,
    zip, ///< Or 7z or RAR, which are also read from a file and have checksums.
};

/// Recognises compression and archives by their first bytes. Consumes nothing.
Packing packing_of(ByteStream& bytes);

/// A file or a link in an archive.
struct ArchiveMember {
    std::string path;
    std::optional<std::string> link_target;
};

/// Removes one layer of compression or archiving from a stream, through libarchive or zlib.
/// Failures throw `Error`.
class Unpacker {
public:
    /// `bytes` must outlive the unpacker. Only the directory at the end of a zip tells links from
    /// files and gives every size, so a zip is read from `file`, which holds the same bytes, or
    /// from a temporary copy if that is negative.
    Unpacker(ByteStream& bytes, Packing packing, int file);
    ~Unpacker();

    /// Moves to the next regular file or link, or returns nothing at the end.
    std::optional<ArchiveMember> next_member();

    /// Reads the current member, as a `ByteStream::Read` does.
    std::size_t read(std::span<char> space);

    /// After an error: whether the bytes that were read may be wrong, and not only too few.
    bool is_damaged() const;

private:
    int open_zip(int file);
    [[noreturn]] void fail();

    Descriptor zip_copy_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    bool has_ended_ = false; ///< No further member can be read.
    ByteStream* bytes_;
    std::unique_ptr<GzipReader> gzip_; ///< For gzip, in place of `archive_`.
};

} // namespace hexarena
