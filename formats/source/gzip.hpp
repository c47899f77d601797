#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "formats/text/stream.hpp"

struct z_stream_s;

namespace hexarena {

inline constexpr std::string_view gzip_signature = "\x1f\x8b";

/// Unpacks gzip through zlib, which verifies the checksums. libarchive ignores them.
class GzipReader {
public:
    /// `bytes` must outlive the reader.
    explicit GzipReader(ByteStream& bytes);
    GzipReader(const GzipReader&) = delete;
    GzipReader& operator=(const GzipReader&) = delete;
    ~GzipReader();

    /// As a `ByteStream::Read`. Members that follow each other are one stream.
    std::size_t read(std::span<char> space);

    /// After an `Error`: whether the bytes that were read may be wrong, and not only too few.
    bool is_damaged() const { return is_damaged_; }

private:
    bool begin_member();

    ByteStream& bytes_;
    std::unique_ptr<z_stream_s> stream_;
    bool is_in_member_ = false;
    bool is_damaged_ = false;
};

} // namespace hexarena
