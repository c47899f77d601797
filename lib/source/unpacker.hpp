#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "formats/text/stream.hpp"

struct archive;

namespace hexarena {

enum class Packing : std::uint8_t {
    none,
    compressed, ///< gzip, bzip2, xz or Zstandard: one stream without a name.
    archive,    ///< zip or tar.
};

/// Recognises compression and archives by their first bytes. Consumes nothing.
Packing packing_of(ByteStream& bytes);

/// Removes one layer of compression or archiving from a stream, through libarchive. Failures throw
/// `Error`.
class Unpacker {
public:
    /// `bytes` must outlive the unpacker.
    Unpacker(ByteStream& bytes, Packing packing);

    /// Moves to the next regular file and returns its path, or nothing at the end.
    std::optional<std::string> next_member();

    /// Reads the current member, as a `ByteStream::Read` does.
    std::size_t read(std::span<char> space);

private:
    [[noreturn]] void fail();

    std::unique_ptr<archive, int (*)(archive*)> archive_;
    bool has_failed_ = false; ///< A fatal error has been thrown, and nothing more can be read.
};

} // namespace hexarena
