#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/text/stream.hpp"

struct archive;

namespace hexarena {

class GzipReader;

inline constexpr std::string_view gzip_signature = "\x1f\x8b";

enum class Packing : std::uint8_t {
    none,
    compressed, ///< gzip, bzip2, xz or Zstandard: one stream without a name.
    archive,    ///< zip or tar.
};

/// Recognises compression and archives by their first bytes. Consumes nothing.
Packing packing_of(ByteStream& bytes);

/// Removes one layer of compression or archiving from a stream, through libarchive or zlib.
/// Failures throw `Error`.
class Unpacker {
public:
    /// `bytes` must outlive the unpacker.
    Unpacker(ByteStream& bytes, Packing packing);
    ~Unpacker();

    /// Moves to the next regular file and returns its path, or nothing at the end.
    std::optional<std::string> next_member();

    /// Reads the current member, as a `ByteStream::Read` does.
    std::size_t read(std::span<char> space);

    /// After an error: whether the bytes that were read may be wrong, and not only too few.
    bool is_damaged() const;

    /// Whether the members are tar's, which have no checksums.
    bool is_tar() const;

private:
    [[noreturn]] void fail();

    std::unique_ptr<archive, int (*)(archive*)> archive_;
    bool has_ended_ = false; ///< No further member can be read.
    ByteStream* bytes_;
    std::unique_ptr<GzipReader> gzip_; ///< For gzip, in place of `archive_`.
};

} // namespace hexarena
