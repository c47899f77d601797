#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace hexarena {

/// A buffered stream of bytes from any source, with lookahead. Its memory is proportional to the
/// longest `peek`.
class ByteStream {
public:
    /// Fills some of the space and returns the number of bytes, which is 0 only at the end. May
    /// throw `Error`.
    using Read = std::function<std::size_t(std::span<char>)>;

    explicit ByteStream(Read read) : read_(std::move(read)) {}

    /// Creates a stream over a copy of `bytes`.
    explicit ByteStream(std::string_view bytes) : buffer_(bytes), end_(bytes.size()) {}

    /// Returns at least the next `count` bytes without consuming them, or fewer if the stream ends
    /// first. The view is valid until the next `peek`.
    std::string_view peek(std::size_t count) {
        if (end_ - begin_ < count && read_) {
            fill(count);
        }
        return {buffer_.data() + begin_, end_ - begin_};
    }

    /// Consumes bytes that `peek` has returned.
    void skip(std::size_t count) { begin_ += count; }

    /// Whether the last `peek` returned all that is left.
    bool is_drained() const { return !read_; }

    /// Consumes some bytes and copies them to `space`, with the contract of a `Read`.
    std::size_t read(std::span<char> space);

    /// Why the stream ended early, or empty. An `Error` from `Read` ends the stream instead of
    /// propagating, so that what came before it is still read.
    const std::string& failure() const { return failure_; }

private:
    void fill(std::size_t count);

    Read read_; ///< Empty after the end.
    std::string buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::string failure_;
};

} // namespace hexarena
