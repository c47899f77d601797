#include "formats/text/byte_stream.hpp"

#include <algorithm>
#include <cstring>

#include "lib/core/error.hpp"

namespace hexarena {

std::size_t ByteStream::read(std::span<char> space) {
    const std::size_t count = peek(1).copy(space.data(), space.size());
    skip(count);
    return count;
}

void ByteStream::fill(std::size_t count) {
    constexpr std::size_t block_size = std::size_t{1} << 16;
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= begin_;
    begin_ = 0;
    buffer_.resize(std::max(buffer_.size(), count + block_size));
    while (end_ < count && read_) {
        std::size_t added = 0;
        try {
            added = read_(std::span(buffer_).subspan(end_));
        } catch (const Error& error) {
            failure_ = error.what();
        }
        end_ += added;
        if (added == 0) {
            read_ = nullptr;
        }
    }
}

} // namespace hexarena
