#include "formats/source/gzip.hpp"

#include <algorithm>
#include <new>
#include <string>

#define ZLIB_CONST
#include <zlib.h>

#include "lib/base/core/error.hpp"

namespace hexarena {

GzipReader::GzipReader(ByteStream& bytes) : bytes_(bytes), stream_(std::make_unique<z_stream>()) {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(stream_.get(), MAX_WBITS + with_gzip_header) != Z_OK) {
        throw std::bad_alloc();
    }
}

GzipReader::~GzipReader() {
    inflateEnd(stream_.get());
}

std::size_t GzipReader::read(std::span<char> space) {
    constexpr std::size_t most = std::size_t{1} << 20;
    const auto room = static_cast<uInt>(std::min(space.size(), most));
    stream_->next_out = reinterpret_cast<Bytef*>(space.data());
    stream_->avail_out = room;
    while (stream_->avail_out == room && (is_in_member_ || begin_member())) {
        const std::string_view input = bytes_.peek(1).substr(0, most);
        stream_->next_in = reinterpret_cast<const Bytef*>(input.data());
        stream_->avail_in = static_cast<uInt>(input.size());
        const int status = inflate(stream_.get(), Z_NO_FLUSH);
        bytes_.skip(input.size() - stream_->avail_in);
        if (status == Z_BUF_ERROR) {
            throw Error("cannot unpack: the data ends too early, before its checksum");
        }
        if (status != Z_OK && status != Z_STREAM_END) {
            is_damaged_ = true;
            const std::string cause = stream_->msg != nullptr ? stream_->msg : zError(status);
            throw Error("cannot unpack: " + (cause.ends_with("check")
                                                 ? "the data does not match its checksum"
                                                 : cause));
        }
        is_in_member_ = status != Z_STREAM_END;
    }
    return room - stream_->avail_out;
}

/// Returns false at the end. Zeros may pad a file, as they do on tape.
bool GzipReader::begin_member() {
    while (bytes_.peek(1).starts_with('\0')) {
        bytes_.skip(1);
    }
    const std::string_view head = bytes_.peek(2);
    if (!head.empty() && !head.starts_with(gzip_signature)) {
        throw Error("cannot unpack: other data follows the end of the gzip");
    }
    is_in_member_ = !head.empty() && inflateReset(stream_.get()) == Z_OK;
    return is_in_member_;
}

} // namespace hexarena
